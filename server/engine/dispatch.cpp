// Brings into memory what a request needs, parking the request meanwhile, and then calls its handler.
#include "server/engine/tournament/handlers.hpp"

namespace nim::server {
namespace {

using namespace protocol;

constexpr int max_wrong_guesses = 20;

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
        load(world, *code, connection);
        return true;
    }
    if (!is_one_of<Create, Quick, Host>(request) || !world.free_codes.empty()) return false;
    want_codes(world, 1, [connection](World& later, bool is_store_full) {
        if (is_store_full)
            run_pending(later, connection);
        else
            resume_pending(later, connection);
    });
    return true;
}

}  // namespace

void dispatch(World& world, Session& session, const DecodedRequest& decoded) {
    if (const auto* error = std::get_if<Error>(&decoded.content)) {
        const bool is_early = error->reason == Reason::bad_rules && session.name.empty();
        return world.refuse(session.id, is_early ? Error{Reason::hello_first, "Send hello first."} : *error,
                            decoded.id);
    }
    const auto& request = std::get<Request>(decoded.content);
    if (session.name.empty() && !is_one_of<Hello, Ping>(request))
        return world.refuse(session.id, {Reason::hello_first, "Send hello first."}, decoded.id);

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

Sequel answer(ConnectionId connection, RequestId id, Reply reply) {
    return [connection, id = std::move(id), reply = std::move(reply)](World& world) {
        if (world.find_session(connection) == nullptr) return;
        if (const auto* error = std::get_if<Error>(&reply))
            world.refuse(connection, *error, id);
        else
            world.send(connection, reply, id);
        world.unblock(connection);
    };
}

void resume_pending(World& world, ConnectionId connection) {
    const Session* session = world.find_session(connection);
    if (session != nullptr && !must_fetch(world, connection, session->pending->request))
        run_pending(world, connection);
}

}  // namespace nim::server
