#pragma once

#include <nim/protocol/replies.hpp>

namespace nim::client {

/// The player whose request for a takeback is open.
[[nodiscard]] inline std::optional<Seat> takeback_asker(const protocol::State& state) {
    for (const Seat seat : both_seats)
        if (state.players[seat] && state.players[seat]->takeback == true) return seat;
    return std::nullopt;
}

}  // namespace nim::client
