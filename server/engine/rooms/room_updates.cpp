#include "server/engine/tournament/handlers.hpp"

namespace nim::server {
namespace {

void broadcast(World& world, const Room& room) {
    if (room.is_empty() || world.is_shut_down) return;
    const Line line = line_of(room.state(world.context()));
    for (const Seat seat : both_seats)
        if (const auto& player = room.connection_at(seat))
            world.effects.deliveries.push_back({*player, line});
    for (const ConnectionId watcher : room.watchers()) world.effects.deliveries.push_back({watcher, line});
}

void count_result(World& world, const Room& room) {
    ++world.totals.games;
    const auto& result = *room.result();
    // A tournament has a line of its own, and would drown the log in its games.
    world.log({room.tournament() ? Severity::debug : Severity::info,
               "game over",
               {{"room", room.code().text()},
                {"game", std::to_string(room.game_number())},
                {"winner", room.occupant(result.winner)->name},
                {"loser", room.occupant(result.loser)->name},
                {"reason", std::string{word_for(result.reason)}}}});
}

}  // namespace

void save_and_broadcast(World& world, Room& room) {
    room.refresh(world.context());
    if (room.has_unsaved_result()) count_result(world, room);
    if (room.is_pinned()) on_match_changed(world, room, room.has_unsaved_result());
    room.save(world.now, world.effects.records);
    broadcast(world, room);
    world.lobby.update(room);
    if (room.settings().clock) world.deadlines.set(room.code(), room.deadline(world.context()));
    if (room.settings().opponent) start_computer_move(world, room);
    evict_if_empty(world, room);
}

void evict_if_empty(World& world, const Room& room) {
    if (!room.is_empty() || room.is_pinned()) return;
    const Code code = room.code();
    if (const auto load = world.loading.find(code); load != world.loading.end()) load->second.is_stale = true;
    world.solver.cancel(code);
    world.rooms.erase(code);
}

void detach(World& world, Session& session) {
    if (session.tournament != nullptr) detach_from_tournament(world, session);
    Room* room = std::exchange(session.room, nullptr);
    const auto seat = std::exchange(session.seat, std::nullopt);
    if (room == nullptr) return;
    if (seat) {
        room->detach(*seat);
        save_and_broadcast(world, *room);
    } else {
        room->remove_watcher(session.id);
        evict_if_empty(world, *room);
    }
}

void forget(World& world, Session& session) {
    const ConnectionId connection = session.id;
    detach(world, session);
    world.deadlines.set(connection, std::nullopt);
    world.guesses.forget(connection);
    world.solver.cancel(connection);
    world.sessions.erase(connection);
}

void expel(World& world, Session& session, const Error& error, const protocol::RequestId& id) {
    world.refuse(session.id, error, id);
    world.effects.deliveries.back().then_close = true;
    if (error.reason != Reason::shutting_down)
        world.log({error.reason == Reason::replaced ? Severity::debug : Severity::warning,
                   "connection closed",
                   {{"address", session.address},
                    {"name", session.name},
                    {"reason", std::string{word_for(error.reason)}}}});
    forget(world, session);
}

}  // namespace nim::server
