#include "server/engine/admin/closing.hpp"

#include "server/engine/sessions.hpp"

namespace nim::server {
namespace {

const Error nothing_to_close{Reason::no_such_room, "No room, tournament or assignment has that code."};

bool is_part_of(const Room& room, const Code& code) { return room.code() == code || room.event() == code; }

/// Takes them out without the usual updates, which would save what is being removed.
std::vector<ConnectionId> take_everyone_out(World& world, const Code& code) {
    std::vector<ConnectionId> connections;
    for (auto& [connection, session] : world.sessions) {
        const bool is_in_it = (session.room != nullptr && is_part_of(*session.room, code)) ||
                              (session.tournament != nullptr && session.tournament->code() == code) ||
                              (session.assignment != nullptr && session.assignment->code() == code);
        if (!is_in_it) continue;
        session.room = nullptr;
        session.tournament = nullptr;
        session.assignment = nullptr;
        connections.push_back(connection);
    }
    return connections;
}

void let_go_of(World& world, const Code& code) {
    world.deadlines.set(code, std::nullopt);
    world.solver.cancel(code);
    world.loader.mark_stale(code);
    world.release(code);
}

void drop_rooms(World& world, const Code& code) {
    std::vector<Code> codes;
    for (auto& [room_code, room] : world.rooms) {
        if (!is_part_of(room, code)) continue;
        for (const Seat seat : both_seats) room.detach(seat);
        world.lobby.update(room);
        if (room.is_pinned()) world.unpin(room);
        codes.push_back(room_code);
    }
    for (const Code& room : codes) {
        world.rooms.erase(room);
        let_go_of(world, room);
    }
}

void drop_from_memory(World& world, const Code& code) {
    const std::vector<ConnectionId> connections = take_everyone_out(world, code);
    drop_rooms(world, code);
    std::erase(world.tournaments_to_update, world.find_tournament(code));
    std::erase(world.assignments_to_update, world.find_assignment(code));
    if (world.tournaments.erase(code) + world.assignments.erase(code) > 0) let_go_of(world, code);
    const Error closed{Reason::closed, "The server's operator has closed " + code.text() + "."};
    for (const ConnectionId connection : connections) expel(world, world.sessions.at(connection), closed);
}

}  // namespace

/// A code that names nothing any more may still have rows, from a `close` that was interrupted.
MaybeError start_closing(const Call& call, const std::string& typed_code) {
    World& world = call.world;
    if (auto busy = check_free(call.session)) return busy;
    const auto code = Code::parse(typed_code);
    if (!code) return nothing_to_close;
    if (const Room* room = world.find_room(code); room != nullptr && room->event())
        return Error{Reason::not_allowed, "That room is part of " + room->event()->text() +
                                              ", which can only be closed as a whole."};
    world.log({Severity::info, "admin close", {{"address", call.session.address}, {"code", code->text()}}});
    drop_from_memory(world, *code);
    world.effects.queries.emplace_back(CloseQuery{.asker = call.defer(), .code = *code});
    return std::nullopt;
}

CloseQuery run(const CloseQuery& query, Store& store) {
    const bool has_removed = store.remove_some_of(query.code);
    return {.asker = query.asker,
            .code = query.code,
            .is_found = query.is_found || has_removed,
            .is_done = !has_removed};
}

void go_on_closing(World& world, const CloseQuery& step) {
    if (!step.is_done) return world.effects.queries.push_back(step);
    // Someone may have come to watch one of its rooms meanwhile.
    drop_from_memory(world, step.code);
    const auto& [connection, id] = step.asker;
    if (!world.unblock(connection)) return;
    if (step.is_found)
        world.send(connection, protocol::AdminAnswer{}, id);
    else
        world.refuse(connection, nothing_to_close, id);
}

}  // namespace nim::server
