#include "server/engine/dispatch.hpp"

#include "server/engine/requests/analysis.hpp"
#include "server/engine/requests/game.hpp"
#include "server/engine/requests/lobby.hpp"
#include "server/engine/requests/session.hpp"
#include "server/engine/sessions.hpp"
#include "server/engine/tournament/hooks.hpp"
#include "server/engine/tournament/host_requests.hpp"
#include "server/engine/tournament/result_requests.hpp"

namespace nim::server {
namespace {

using namespace protocol;

constexpr int max_wrong_guesses = 20;

const Error hello_first{Reason::hello_first, "Send hello first."};

/// The requests whose `code` names a room or a tournament. It is loaded first, and counts as a guess.
template <class Message>
concept LooksUpCode =
    std::same_as<Message, Join> || std::same_as<Message, Watch> || std::same_as<Message, AskReview> ||
    std::same_as<Message, Start> || std::same_as<Message, Manage> || std::same_as<Message, AskStandings> ||
    std::same_as<Message, AskRound> || std::same_as<Message, AskExport>;

/// The code as the client typed it; null if the request looks none up.
const std::string* typed_code(const Request& request) {
    return std::visit(
        []<class Message>([[maybe_unused]] const Message& message) -> const std::string* {
            if constexpr (LooksUpCode<Message>) return &message.code;
            return nullptr;
        },
        request);
}

std::optional<Code> code_wanted(const Request& request) {
    if (const auto* resume = std::get_if<Resume>(&request)) return code_in(resume->token);
    const std::string* typed = typed_code(request);
    const auto parsed = typed != nullptr ? CodeAndPass::parse(*typed) : std::nullopt;
    return parsed ? std::optional{parsed->code} : std::nullopt;
}

template <class... Kinds>
bool is_one_of(const Request& request) {
    return (std::holds_alternative<Kinds>(request) || ...);
}

void run_handler(World& world, Session& session, const Request& request, const RequestId& id,
                 bool is_charged) {
    const ConnectionId connection = session.id;
    const Call call{world, session, id};
    const MaybeError verdict =
        std::visit([&](const auto& message) { return handle(call, message); }, request);
    const bool guessed_wrong =
        verdict && (verdict->reason == Reason::no_such_room || verdict->reason == Reason::bad_token);
    if (is_charged && !guessed_wrong) world.guesses.refund(session.address, world.now);
    if (!verdict) return;
    if (verdict->reason == Reason::unsupported_protocol) return expel(world, session, *verdict, id);
    if (guessed_wrong && ++session.wrong_guesses > max_wrong_guesses)
        return expel(world, session, {Reason::too_many_guesses, "Too many wrong codes, tokens or keys."}, id);
    world.refuse(connection, *verdict, id);
}

/// Starts fetching what the request needs. False if it is all here.
bool must_fetch(World& world, ConnectionId connection, const Request& request) {
    if (const auto code = code_wanted(request); code && !world.has_in_memory(*code)) {
        world.load(*code, connection);
        return true;
    }
    if (!is_one_of<Create, Quick, Host>(request) || world.codes.has(1)) return false;
    world.find_codes(connection, 1);
    return true;
}

}  // namespace

void dispatch(World& world, Session& session, const DecodedRequest& decoded) {
    if (const auto* error = std::get_if<Error>(&decoded.content)) {
        const bool is_early = error->reason == Reason::bad_rules && session.name.empty();
        return world.refuse(session.id, is_early ? hello_first : *error, decoded.id);
    }
    const auto& request = std::get<Request>(decoded.content);
    if (session.name.empty() && !is_one_of<Hello, Ping>(request))
        return world.refuse(session.id, hello_first, decoded.id);

    if (session.entrant != 0) on_entrant_request(world, session, request);

    const bool is_lookup = typed_code(request) != nullptr;
    const bool is_charged = is_lookup && world.guesses.admit(session.address, session.id, world.now);
    if (is_lookup == is_charged && !must_fetch(world, session.id, request))
        return run_handler(world, session, request, decoded.id, is_charged);
    session.pending = std::make_unique<PendingRequest>(PendingRequest{request, decoded.id, is_charged});
    session.is_blocked = true;
}

/// A handler may block the connection anew, for a job of its own.
void run_pending(World& world, ConnectionId connection) {
    Session* session = world.find_session(connection);
    if (session == nullptr) return;
    const auto pending = std::move(session->pending);
    session->is_blocked = false;
    run_handler(world, *session, pending->request, pending->id, pending->is_charged);
    session = world.find_session(connection);
    if (session != nullptr && !session->is_blocked) world.effects.unblocked.push_back(connection);
}

void refuse_pending(World& world, ConnectionId connection, const Error& error) {
    if (!world.unblock(connection)) return;
    const auto pending = std::move(world.sessions.at(connection).pending);
    world.refuse(connection, error, pending->id);
}

void resume_pending(World& world, ConnectionId connection) {
    const Session* session = world.find_session(connection);
    if (session != nullptr && !must_fetch(world, connection, session->pending->request))
        run_pending(world, connection);
}

}  // namespace nim::server
