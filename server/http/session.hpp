#pragma once

#include "server/http/site.hpp"
#include "server/net/accept/new_connection.hpp"

namespace nim::server {

class Hub;

/// Answers requests until the peer has no more, or until one makes it a player's WebSocket.
awaitable<void> serve_http(NewConnection incoming, const Site& site, Hub& hub);

}  // namespace nim::server
