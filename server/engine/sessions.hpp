// The ways in which a connection's stay ends.
#pragma once

#include "server/engine/world.hpp"

namespace nim::server {

/// Takes a connection out of its room and its tournament. A seat stays its player's.
void detach(World& world, Session& session);
/// These two destroy the session.
void forget(World& world, Session& session);
void expel(World& world, Session& session, const Error& error, const protocol::RequestId& id = std::nullopt);

}  // namespace nim::server
