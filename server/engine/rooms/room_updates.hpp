// What follows from a change to a room.
#pragma once

#include "server/engine/world.hpp"

namespace nim::server {

/// The one way to a move, for people, programs and the computer.
[[nodiscard]] MaybeError make_move(World& world, Room& room, Seat mover, const protocol::Play& play);
/// Stores a changed room and tells everyone in it. An empty room leaves memory, so do not use it afterwards.
void save_and_broadcast(World& world, Room& room);
void evict_if_empty(World& world, const Room& room);

}  // namespace nim::server
