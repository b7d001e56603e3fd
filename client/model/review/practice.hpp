#pragma once

#include <nim/protocol/replies.hpp>

namespace nim::client {

/// A private room in which the player has a reviewed game's position before the move `ply`, against the
/// computer. `positions` holds the piles before each move. Empty if no move is left to make.
[[nodiscard]] std::optional<protocol::RoomSettings> practice_from(const protocol::Review& review,
                                                                  const std::vector<Piles>& positions,
                                                                  std::size_t ply);

}  // namespace nim::client
