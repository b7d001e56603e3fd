// The operator's `close`: out of memory at once, and out of the store in steps.
#pragma once

#include "server/engine/call.hpp"

namespace nim::server {

[[nodiscard]] MaybeError start_closing(const Call& call, const std::string& typed_code);
[[nodiscard]] CloseQuery run(const CloseQuery& query, Store& store);
void go_on_closing(World& world, const CloseQuery& step);

}  // namespace nim::server
