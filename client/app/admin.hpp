#pragma once

#include "client/app/admin_flags.hpp"
#include "client/model/scenes/scene.hpp"
#include "client/net/remote_link.hpp"

namespace nim::client {

/// Carries out `--admin`. Throws with the cause if the server refuses or cannot be reached.
[[nodiscard]] Exit administer(const ServerAddress& address, AdminCommand command);

}  // namespace nim::client
