#pragma once

#include "server/engine/call.hpp"

namespace nim::server {

[[nodiscard]] MaybeError handle(const Call& call, const protocol::Admin& request);

}  // namespace nim::server
