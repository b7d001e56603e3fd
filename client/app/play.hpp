#pragma once

#include "client/app/options.hpp"
#include "client/model/scene.hpp"

namespace nim::client {

/// Runs the client to its end, and leaves the terminal as it was.
[[nodiscard]] Exit play(Options options);

}  // namespace nim::client
