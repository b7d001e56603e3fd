#pragma once

#include "server/app/options.hpp"

namespace nim::server {

/// Runs until a signal or a failing store ends it, and returns the exit status. Throws if it cannot start.
[[nodiscard]] int serve(Options options, Log& log);

}  // namespace nim::server
