#pragma once

#include "server/engine/call.hpp"

namespace nim::server {

/// One page of what is in memory, by code. Matches and runs are left out, since their event has their names.
[[nodiscard]] MaybeError list_in_use(const Call& call, const std::optional<std::string>& after);

}  // namespace nim::server
