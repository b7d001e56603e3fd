// Who wins with perfect play. The answers are exact: where one would take too long to find, there is none.
#pragma once

#include <memory>

#include <nim/game.hpp>

namespace nim {

class Oracle;

/// No formula is known for several piles with "half" or a list, under "loses" or "forbidden".
[[nodiscard]] bool needs_search(const Rules& rules);

/// False only where the search would pass its bound. Once true in a game, it stays true.
[[nodiscard]] bool is_solvable(const Rules& rules, const Piles& piles);
/// For every deal that the rules allow.
[[nodiscard]] bool is_solvable(const Rules& rules);

class Solver {
public:
    /// A solver for every position that can follow from `start`, or nothing unless `is_solvable`.
    /// A search does all its work here, which may take some tenths of a second.
    [[nodiscard]] static std::optional<Solver> make(const Rules& rules, const Piles& start);

    /// Whether the player on turn can force a win.
    [[nodiscard]] bool is_won(const Position& position) const;
    /// All of them, by pile and then by count.
    [[nodiscard]] std::vector<Move> winning_moves(const Position& position) const;

private:
    Solver(Rules rules, std::shared_ptr<const Oracle> oracle)
        : rules_{std::move(rules)}, oracle_{std::move(oracle)} {}

    Rules rules_;
    std::shared_ptr<const Oracle> oracle_;
};

/// For each move of a game, a winning move if the one that was made threw a win away.
using Corrections = std::vector<std::optional<Move>>;

/// Nothing unless the game's start `is_solvable`.
[[nodiscard]] std::optional<Corrections> find_mistakes(const Game& game);

}  // namespace nim
