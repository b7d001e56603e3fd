#pragma once

#include "server/app/options.hpp"

namespace nim::server {

/// Throws with the cause unless a server with these options answers /healthz with 200. The image has no curl.
void check_health(const Options& options);

}  // namespace nim::server
