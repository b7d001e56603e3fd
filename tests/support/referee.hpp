// The rules a second time, straight from their wording and sharing no code with `common`. Slow on purpose.
#pragma once

#include <map>

#include <nim/position.hpp>

namespace nim::test {

class Referee {
public:
    explicit Referee(Rules rules) : rules_{std::move(rules)} {}

    /// By pile and then by count, with the moves from both piles last.
    [[nodiscard]] std::vector<Move> moves(const Position& position) const;
    [[nodiscard]] static Position next(Position position, const Move& move);
    /// For the player on turn.
    [[nodiscard]] bool is_won(const Position& position);

private:
    [[nodiscard]] bool may_take(Stones count, Stones pile, Stones last_take) const;

    Rules rules_;
    std::map<std::pair<Piles, Stones>, bool> known_;
};

/// Every rule and ending, each with the largest piles that are still quick to walk through.
[[nodiscard]] std::vector<Rules> small_games();
/// Every position with no pile larger than at the start, and every move before it that could matter.
[[nodiscard]] std::vector<Position> positions_below(const Rules& rules);

}  // namespace nim::test
