#pragma once

#include "server/engine/call.hpp"

namespace nim::server {

MaybeError handle(const Call& call, const protocol::Hello& hello);
MaybeError handle(const Call& call, const protocol::Ping& ping);

}  // namespace nim::server
