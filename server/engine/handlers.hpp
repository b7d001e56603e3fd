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
void take_up(World& world, ConnectionId connection);
/// The same, without looking whether it must wait for something else.
void run_parked(World& world, ConnectionId connection);
/// Answers a connection that was blocked for a job.
[[nodiscard]] Sequel answer(ConnectionId connection, protocol::RequestId id, protocol::Reply reply);

// fetching.cpp: from the store

void load(World& world, const Code& code, ConnectionId connection);
void want_codes(World& world, std::size_t count, CodeWish go_on);

// settling.cpp: what follows from a change

/// Stores a changed room and tells everyone in it. An empty room leaves memory, so do not use it afterwards.
void settle(World& world, Room& room);
void evict_if_empty(World& world, const Room& room);
/// Takes a connection out of its room and its event. A seat stays its player's.
void step_out(World& world, Session& session);
/// These two destroy the session.
void forget(World& world, Session& session);
void expel(World& world, Session& session, const Error& error, const protocol::RequestId& id = std::nullopt);

// seating.cpp: into a room and out of it

[[nodiscard]] Verdict check_free(const Session& session);
[[nodiscard]] Verdict check_rules(const Rules& rules);
Verdict handle(const Call& call, const protocol::Hello& hello);
Verdict handle(const Call& call, const protocol::Ping& ping);
Verdict handle(const Call& call, const protocol::List& list);
Verdict handle(const Call& call, const protocol::Create& create);
Verdict handle(const Call& call, const protocol::Join& join);
Verdict handle(const Call& call, const protocol::Quick& quick);
Verdict handle(const Call& call, const protocol::Watch& watch);
Verdict handle(const Call& call, const protocol::Resume& resume);
Verdict handle(const Call& call, const protocol::Leave& leave);

// playing.cpp: from a seat

[[nodiscard]] Verdict check_seated(const Session& session);
Verdict handle(const Call& call, const protocol::Play& play);
Verdict handle(const Call& call, const protocol::Again& again);
Verdict handle(const Call& call, const protocol::Resign& resign);
Verdict handle(const Call& call, const protocol::Claim& claim);
/// The one way to a move, for people, programs and the computer.
[[nodiscard]] Verdict make_move(World& world, Room& room, Seat mover, const protocol::Play& play);

// coaching.cpp: all that asks the solver

Verdict handle(const Call& call, const protocol::AskHint& hint);
Verdict handle(const Call& call, const protocol::AskReview& review);
[[nodiscard]] Verdict check_opponent(const protocol::RoomSettings& settings);
void let_computer_think(World& world, const Room& room);

}  // namespace nim::server
