#pragma once

#include "server/http/site.hpp"
#include "server/net/accept/new_connection.hpp"
#include "server/net/connection/connection_owner.hpp"

namespace nim::server {

class Log;

/// Answers requests until the peer has no more, or until one makes it a player's WebSocket.
awaitable<void> serve_http(NewConnection incoming, const Site& site, ConnectionOwner& owner, Log& log);

}  // namespace nim::server
