// What one player asks of the other: a takeback, or other settings for the next game.
#pragma once

#include "server/engine/call.hpp"

namespace nim::server {

MaybeError handle(const Call& call, const protocol::Takeback& takeback);
MaybeError handle(const Call& call, const protocol::Propose& propose);
MaybeError handle(const Call& call, const protocol::Accept& accept);
MaybeError handle(const Call& call, const protocol::Decline& decline);

}  // namespace nim::server
