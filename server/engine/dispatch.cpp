// Brings into memory what a request needs, parking the request meanwhile, and then calls its handler.
#include <algorithm>

#include "server/engine/handlers.hpp"

namespace nim::server {
namespace {

using namespace protocol;

constexpr int max_wrong_guesses = 20;
constexpr std::size_t codes_per_search = 64;

/// The code as the client typed it, if the request has one.
const std::string* typed_code(const Request& request) {
    return std::visit(
        [](const auto& message) -> const std::string* {
            if constexpr (requires { message.code; }) return &message.code;
            return nullptr;
        },
        request);
}

std::optional<Code> code_wanted(const Request& request) {
    if (const auto* resume = std::get_if<Resume>(&request)) return code_in(resume->token);
    const std::string* typed = typed_code(request);
    return typed != nullptr ? Code::parse(*typed) : std::nullopt;
}

template <class... Kinds>
bool is_one_of(const Request& request) {
    return (std::holds_alternative<Kinds>(request) || ...);
}

void run_handler(World& world, Session& session, const Request& request, const RequestId& id, bool is_charged) {
    const ConnectionId connection = session.id;
    const Call call{world, session, id};
    const Verdict verdict = std::visit([&](const auto& message) { return handle(call, message); }, request);
    const bool guessed_wrong = verdict && (verdict->reason == Reason::no_such_room || verdict->reason == Reason::bad_token);
    if (is_charged && !guessed_wrong) world.guesses.refund(session.address, world.now);
    if (!verdict) return;
    if (verdict->reason == Reason::unsupported_protocol) return expel(world, session, *verdict, id);
    if (guessed_wrong && ++session.wrong_guesses > max_wrong_guesses)
        return expel(world, session, {Reason::too_many_guesses, "Too many wrong codes, tokens or keys."}, id);
    world.refuse(connection, *verdict, id);
}

/// A handler may block the connection anew, for a job of its own.
void run_parked(World& world, ConnectionId connection) {
    Session* session = world.find_session(connection);
    if (session == nullptr) return;
    const auto parked = std::move(session->parked);
    session->is_blocked = false;
    run_handler(world, *session, parked->request, parked->id, parked->is_charged);
    session = world.find_session(connection);
    if (session != nullptr && !session->is_blocked) world.effects.unblocked.push_back(connection);
}

void finish_load(World& world, const Code& code, const std::optional<RoomRecord>& record) {
    const auto waiting = std::move(world.loading.extract(code).mapped());
    const auto changes = world.effects.records.size();
    for (const ConnectionId connection : waiting) {
        // A room that changed and left memory again is newer than this record.
        if (!world.holds(code) && world.effects.records.size() != changes) {
            take_up(world, connection);
            continue;
        }
        if (record && !world.holds(code)) world.rooms.try_emplace(code, *record);
        run_parked(world, connection);
    }
    if (const Room* room = world.find_room(code)) evict_if_empty(world, *room);
}

void load(World& world, const Code& code, ConnectionId connection) {
    const auto [entry, is_new] = world.loading.try_emplace(code);
    entry->second.push_back(connection);
    if (!is_new) return;
    world.effects.store_jobs.emplace_back([code](Store& store) -> Sequel {
        return [code, record = store.find_room(code)](World& later) { finish_load(later, code, record); };
    });
}

void finish_code_search(World& world, const std::vector<Code>& codes) {
    world.is_finding_codes = false;
    world.free_codes = codes;
    for (const ConnectionId connection : std::exchange(world.wanting_codes, {})) {
        if (codes.empty()) run_parked(world, connection);
        else take_up(world, connection);
    }
}

/// Asks the store which of some random codes are unused. A full store offers none.
void find_codes(World& world) {
    if (std::exchange(world.is_finding_codes, true)) return;
    std::vector<Code> drawn;
    while (drawn.size() < std::clamp(world.wanting_codes.size(), codes_per_search, 16 * codes_per_search)) {
        const Code code = Code::draw(world.random);
        if (!world.holds(code) && std::ranges::find(drawn, code) == drawn.end()) drawn.push_back(code);
    }
    world.effects.store_jobs.emplace_back([drawn](Store& store) -> Sequel {
        auto codes = store.is_full() ? std::vector<Code>{} : drawn;
        std::erase_if(codes, [&](const Code& code) { return store.is_taken(code); });
        return [codes](World& later) { finish_code_search(later, codes); };
    });
}

/// Starts fetching what the request needs. False if it is all here.
bool must_fetch(World& world, ConnectionId connection, const Request& request) {
    if (const auto code = code_wanted(request); code && !world.holds(*code)) {
        load(world, *code, connection);
        return true;
    }
    if (!is_one_of<Create, Quick>(request) || !world.free_codes.empty()) return false;
    world.wanting_codes.push_back(connection);
    find_codes(world);
    return true;
}

}  // namespace

void dispatch(World& world, Session& session, const DecodedRequest& decoded) {
    if (const auto* error = std::get_if<Error>(&decoded.content)) {
        const bool is_early = error->reason == Reason::bad_rules && session.name.empty();
        return world.refuse(session.id, is_early ? Error{Reason::hello_first, "Send hello first."} : *error, decoded.id);
    }
    const auto& request = std::get<Request>(decoded.content);
    if (session.name.empty() && !is_one_of<Hello, Ping>(request))
        return world.refuse(session.id, {Reason::hello_first, "Send hello first."}, decoded.id);

    const bool is_lookup = typed_code(request) != nullptr;
    const bool is_charged = is_lookup && world.guesses.admit(session.address, session.id, world.now);
    if (is_lookup == is_charged && !must_fetch(world, session.id, request))
        return run_handler(world, session, request, decoded.id, is_charged);
    session.parked = std::make_unique<Parked>(Parked{request, decoded.id, is_charged});
    session.is_blocked = true;
}

void take_up(World& world, ConnectionId connection) {
    const Session* session = world.find_session(connection);
    if (session != nullptr && !must_fetch(world, connection, session->parked->request)) run_parked(world, connection);
}

}  // namespace nim::server
