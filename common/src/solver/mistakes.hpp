// Not installed. The server includes it too, to judge many games with one search.
#pragma once

#include <nim/solver.hpp>

namespace nim {

/// A mistake is a move from a won position to one that is won for the opponent. The solver must cover the
/// game's start.
[[nodiscard]] Corrections find_mistakes(const Game& game, const Solver& solver);
[[nodiscard]] PerSeat<int> mistakes_per_seat(const Game& game, const Corrections& corrections);

}  // namespace nim
