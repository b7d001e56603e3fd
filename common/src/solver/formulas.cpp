// Wherever taking the last stone is always possible, "forbidden" has the same winners as "loses": nobody who
// has another move would take it. The oracles call both misère.
#include <algorithm>
#include <bit>
#include <cmath>
#include <numeric>
#include <utility>

#include "oracle.hpp"

namespace nim {
namespace {

Move move_to(const Position& position, std::size_t pile, Stones size) {
    return {Pile::at(pile), position.piles[pile] - size};
}

/// Bouton's theory of Nim.
class NimSum final : public Oracle {
public:
    explicit NimSum(bool misere) : misere_{misere} {}

    [[nodiscard]] bool is_won(const Position& position) const override {
        const bool is_reversed = misere_ && std::ranges::max(position.piles) <= 1;
        return (nim_sum(position.piles) != 0) != is_reversed;
    }

    [[nodiscard]] std::vector<Move> candidates(const Position& position) const override {
        std::vector<Move> moves;
        const Stones sum = nim_sum(position.piles);
        for (std::size_t pile = 0; pile < position.piles.size(); ++pile)
            for (const Stones size : {position.piles[pile] ^ sum, 1, 0})
                moves.push_back(move_to(position, pile, size));
        return moves;
    }

private:
    bool misere_;
};

/// The textbook values are g(2k) = k and g(2k + 1) = g(k). Letting a pile of 1 be taken swaps 0 and 1.
Stones swap_lowest(Stones value) { return value < 2 ? 1 - value : value; }

Stones half_value(Stones pile) {
    if (pile == 0) return 0;
    return swap_lowest(pile >> (std::countr_one(static_cast<unsigned>(pile)) + 1));
}

/// Half of a pile, where the last stone wins.
class HalfSum final : public Oracle {
public:
    [[nodiscard]] bool is_won(const Position& position) const override { return sum_of(position) != 0; }

    [[nodiscard]] std::vector<Move> candidates(const Position& position) const override {
        std::vector<Move> moves;
        const Stones sum = sum_of(position);
        for (std::size_t pile = 0; pile < position.piles.size(); ++pile) {
            const Stones wanted = half_value(position.piles[pile]) ^ sum;
            moves.push_back(move_to(position, pile, 0));
            for (Stones size = 2 * swap_lowest(wanted); size < position.piles[pile]; size = 2 * size + 1)
                moves.push_back(move_to(position, pile, size));
        }
        return moves;
    }

private:
    static Stones sum_of(const Position& position) {
        return std::transform_reduce(position.piles.begin(), position.piles.end(), 0, std::bit_xor{},
                                     half_value);
    }
};

/// Marbles: the lost piles are 1, 3, 7, 15 and so on.
class MisereHalf final : public Oracle {
public:
    [[nodiscard]] bool is_won(const Position& position) const override {
        const auto pile = static_cast<unsigned>(position.piles.front());
        return pile == 0 || !std::has_single_bit(pile + 1);
    }

    [[nodiscard]] std::vector<Move> candidates(const Position& position) const override {
        const auto pile = static_cast<unsigned>(position.piles.front());
        return {move_to(position, 0, static_cast<Stones>(std::bit_floor(pile)) - 1)};
    }
};

/// The value of each size of one pile up to `largest`. Under a misère ending it tells only 0 (lost) from the
/// rest.
Piles listed_values(const Rules& rules, Stones largest) {
    const Stones smallest_left = rules.last_stone == LastStone::forbidden ? 1 : 0;
    Piles values;
    for (Stones size = 0; size <= largest; ++size) {
        std::uint64_t reached = 0;
        for (const Stones count : rules.counts)
            if (size - count >= smallest_left)
                reached |= std::uint64_t{1} << values[static_cast<std::size_t>(size - count)];
        values.push_back(reached == 0 && rules.last_stone == LastStone::loses ? 1 : std::countr_one(reached));
    }
    return values;
}

/// A list of counts: any number of piles where the last stone wins, else one.
class ListedSum final : public Oracle {
public:
    ListedSum(const Rules& rules, Stones largest) : rules_{rules}, values_{listed_values(rules, largest)} {}

    [[nodiscard]] bool is_won(const Position& position) const override {
        Stones sum = 0;
        for (const Stones pile : position.piles) sum ^= values_[static_cast<std::size_t>(pile)];
        return sum != 0;
    }

    [[nodiscard]] std::vector<Move> candidates(const Position& position) const override {
        return legal_moves(rules_, position);
    }

private:
    Rules rules_;
    Piles values_;
};

/// n times the golden ratio, rounded down. A double's square root is exact enough for every pile.
Stones golden(Stones n) { return (n + static_cast<Stones>(std::sqrt(5.0 * n * n))) / 2; }

/// The lost pairs are (golden(d), golden(d) + d). Misère has (0, 1) and (2, 2) in place of the first two.
class Wythoff final : public Oracle {
public:
    explicit Wythoff(bool misere) : misere_{misere} {}

    [[nodiscard]] bool is_won(const Position& position) const override {
        const auto [low, high] = std::ranges::minmax(position.piles);
        if (misere_ && high <= 2) return low + high != 1 && low != 2;
        return low != golden(high - low);
    }

    [[nodiscard]] std::vector<Move> candidates(const Position& position) const override {
        std::vector<Move> moves;
        for (std::size_t pile = 0; pile < 2; ++pile) {
            const Stones other = position.piles[1 - pile];
            for (const Stones size : {golden(other) + 1, golden(other) - other, 0, 1, 2})
                moves.push_back(move_to(position, pile, size));
        }
        const auto [low, high] = std::ranges::minmax(position.piles);
        for (const Stones size : {golden(high - low), 0, 2}) moves.push_back({Pile{1}, low - size, Pile{2}});
        return moves;
    }

private:
    bool misere_;
};

/// Whinihan's theory. Misère is the same game without its last stone.
class Fibonacci final : public Oracle {
public:
    explicit Fibonacci(bool misere) : spared_{misere ? 1 : 0} {}

    [[nodiscard]] bool is_won(const Position& position) const override {
        const Stones pile = position.piles.front();
        if (pile <= spared_) return pile < spared_;
        const Stones most = position.last_take == 0 ? pile - 1 : 2 * position.last_take;
        return zeckendorf(pile - spared_).back() <= most;
    }

    [[nodiscard]] std::vector<Move> candidates(const Position& position) const override {
        std::vector<Move> moves;
        Stones rest = position.piles.front() - spared_;
        for (const Stones term : zeckendorf(rest)) {
            moves.push_back({Pile{1}, rest});
            rest -= term;
        }
        return moves;
    }

private:
    Stones spared_;
};

}  // namespace

std::shared_ptr<const Oracle> formula_for(const Rules& rules, const Piles& start) {
    const bool misere = rules.last_stone != LastStone::wins;
    switch (rules.take) {
        case Take::any: return std::make_shared<NimSum>(misere);
        case Take::wythoff: return std::make_shared<Wythoff>(misere);
        case Take::fibonacci: return std::make_shared<Fibonacci>(misere);
        case Take::listed: return std::make_shared<ListedSum>(rules, std::ranges::max(start));
        case Take::half: break;
    }
    if (misere) return std::make_shared<MisereHalf>();
    return std::make_shared<HalfSum>();
}

Piles grundy_values(const Rules& rules, const Piles& piles) {
    const Piles table = rules.take == Take::listed ? listed_values(rules, std::ranges::max(piles)) : Piles{};
    Piles values;
    for (const Stones pile : piles)
        values.push_back(table.empty() ? half_value(pile) : table[static_cast<std::size_t>(pile)]);
    return values;
}

std::vector<Stones> zeckendorf(Stones total) {
    Stones term = 1;
    Stones next = 2;
    while (next <= total) term = std::exchange(next, term + next);
    std::vector<Stones> terms;
    for (; total > 0; next = std::exchange(term, next - term)) {
        if (term > total) continue;
        terms.push_back(term);
        total -= term;
    }
    return terms;
}

Stones nim_sum(const Piles& piles) { return std::reduce(piles.begin(), piles.end(), 0, std::bit_xor{}); }

}  // namespace nim
