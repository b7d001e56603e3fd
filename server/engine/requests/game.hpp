// What a player asks from a seat.
#pragma once

#include "server/engine/call.hpp"

namespace nim::server {

MaybeError handle(const Call& call, const protocol::Play& play);
MaybeError handle(const Call& call, const protocol::Again& again);
MaybeError handle(const Call& call, const protocol::Resign& resign);
MaybeError handle(const Call& call, const protocol::Claim& claim);

}  // namespace nim::server
