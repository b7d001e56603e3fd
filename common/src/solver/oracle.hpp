// The theory of one family of rules.
#pragma once

#include <memory>

#include <nim/position.hpp>

namespace nim {

class Oracle {
public:
    virtual ~Oracle() = default;

    [[nodiscard]] virtual bool is_won(const Position& position) const = 0;
    /// A short list that holds every winning move. It may also hold losing, illegal and repeated ones.
    [[nodiscard]] virtual std::vector<Move> candidates(const Position& position) const = 0;
};

/// For any rules that need no search.
[[nodiscard]] std::shared_ptr<const Oracle> formula_for(const Rules& rules, const Piles& start);

[[nodiscard]] bool is_within_search_bound(const Rules& rules, const Piles& start);
[[nodiscard]] std::shared_ptr<const Oracle> search_from(const Rules& rules, const Piles& start);

/// The Sprague-Grundy value of each pile, under "half" or a list: the size of the Nim pile that it plays
/// like.
[[nodiscard]] Piles grundy_values(const Rules& rules, const Piles& piles);

/// The distinct, non-neighbouring Fibonacci numbers that add up to `total`, largest first.
[[nodiscard]] std::vector<Stones> zeckendorf(Stones total);

[[nodiscard]] Stones nim_sum(const Piles& piles);

}  // namespace nim
