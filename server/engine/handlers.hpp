// The engine's steps. A handler runs only once all that it needs is in memory, so none of them waits.
#pragma once

#include "server/engine/world.hpp"

namespace nim::server {

/// One request being handled.
struct Call {
    World& world;
    Session& session;
    const protocol::RequestId& id;

    void reply(const protocol::Reply& message) const { world.send(session.id, message, id); }
};

inline const Error no_such_room{Reason::no_such_room, "No room has that code."};
inline const Error not_in_room{Reason::not_in_room, "You are not in a room."};

// dispatch.cpp: from a request to its handler

void dispatch(World& world, Session& session, const protocol::DecodedRequest& decoded);
/// Goes on with a connection's parked request, whose wait is over.
void resume_pending(World& world, ConnectionId connection);
/// The same, without looking whether it must wait for something else.
void run_pending(World& world, ConnectionId connection);
/// Answers a connection that was blocked for a job.
[[nodiscard]] Sequel answer(ConnectionId connection, protocol::RequestId id, protocol::Reply reply);

// fetching.cpp: from the store

void load(World& world, const Code& code, ConnectionId connection);
void want_codes(World& world, std::size_t count, CodeWish go_on);

// settling.cpp: what follows from a change

/// Stores a changed room and tells everyone in it. An empty room leaves memory, so do not use it afterwards.
void save_and_broadcast(World& world, Room& room);
void evict_if_empty(World& world, const Room& room);
/// Takes a connection out of its room and its tournament. A seat stays its player's.
void detach(World& world, Session& session);
/// These two destroy the session.
void forget(World& world, Session& session);
void expel(World& world, Session& session, const Error& error, const protocol::RequestId& id = std::nullopt);

// seating.cpp: into a room and out of it

[[nodiscard]] MaybeError check_free(const Session& session);
[[nodiscard]] MaybeError check_rules(const Rules& rules);
MaybeError handle(const Call& call, const protocol::Hello& hello);
MaybeError handle(const Call& call, const protocol::Ping& ping);
MaybeError handle(const Call& call, const protocol::List& list);
MaybeError handle(const Call& call, const protocol::Create& create);
MaybeError handle(const Call& call, const protocol::Join& join);
MaybeError handle(const Call& call, const protocol::Quick& quick);
MaybeError handle(const Call& call, const protocol::Watch& watch);
MaybeError handle(const Call& call, const protocol::Resume& resume);
MaybeError handle(const Call& call, const protocol::Leave& leave);

// playing.cpp: from a seat

[[nodiscard]] MaybeError check_seated(const Session& session);
MaybeError handle(const Call& call, const protocol::Play& play);
MaybeError handle(const Call& call, const protocol::Again& again);
MaybeError handle(const Call& call, const protocol::Resign& resign);
MaybeError handle(const Call& call, const protocol::Claim& claim);
/// The one way to a move, for people, programs and the computer.
[[nodiscard]] MaybeError make_move(World& world, Room& room, Seat mover, const protocol::Play& play);

// coaching.cpp: all that asks the solver

MaybeError handle(const Call& call, const protocol::AskHint& hint);
MaybeError handle(const Call& call, const protocol::AskReview& review);
[[nodiscard]] MaybeError check_opponent(const protocol::RoomSettings& settings);
void start_computer_move(World& world, const Room& room);

}  // namespace nim::server
