// Solves every position below a start, smallest first. The order of the piles does not matter, so they are
// sorted.
#include <algorithm>

#include "oracle.hpp"

namespace nim {
namespace {

/// Positions times the moves from the start.
constexpr std::size_t search_bound = 8'000'000;

Piles sorted(Piles piles) {
    std::ranges::sort(piles);
    return piles;
}

/// Numbers the sorted positions below a start in dictionary order, in which every move leads to an earlier
/// one.
class Numbering {
public:
    explicit Numbering(const Piles& start) : limits_{sorted(start)} {
        const auto sizes = static_cast<std::size_t>(limits_.back()) + 2;
        tails_.assign(limits_.size(), std::vector<std::size_t>(sizes));
        tails_.emplace_back(sizes, 1);
        for (std::size_t pile = limits_.size(); pile-- > 0;)
            for (auto size = static_cast<std::size_t>(limits_[pile]) + 1; size-- > 0;)
                tails_[pile][size] =
                    std::min(search_bound + 1, tails_[pile][size + 1] + tails_[pile + 1][size]);
    }

    /// Stops counting past the search bound.
    [[nodiscard]] std::size_t count() const { return tails_.front().front(); }

    [[nodiscard]] std::size_t number_of(const Piles& ascending) const {
        std::size_t number = 0;
        std::size_t before = 0;
        for (std::size_t pile = 0; pile < ascending.size(); ++pile) {
            const auto size = static_cast<std::size_t>(ascending[pile]);
            number += tails_[pile][before] - tails_[pile][size];
            before = size;
        }
        return number;
    }

    /// False after the last position.
    bool advance(Piles& ascending) const {
        for (auto pile = std::ssize(ascending) - 1; pile >= 0; --pile) {
            const Stones size = ascending.begin()[pile];
            if (size == limits_.begin()[pile]) continue;
            std::fill(ascending.begin() + pile, ascending.end(), size + 1);
            return true;
        }
        return false;
    }

private:
    Piles limits_;
    /// `tails_[pile][size]`: in how many ways this pile and those after it can each hold `size` or more.
    std::vector<std::vector<std::size_t>> tails_;
};

class Search final : public Oracle {
public:
    Search(const Rules& rules, const Piles& start) : rules_{rules}, numbering_{start} {
        const Position largest{sorted(start)};
        const auto counts = legal_counts(rules, largest, Pile::at(start.size() - 1));
        Position position{Piles(start.size())};
        do won_.push_back(solve(position, counts));
        while (numbering_.advance(position.piles));
    }

    [[nodiscard]] bool is_won(const Position& position) const override {
        return won_[numbering_.number_of(sorted(position.piles))];
    }

    [[nodiscard]] std::vector<Move> candidates(const Position& position) const override {
        return legal_moves(rules_, position);
    }

private:
    /// Under these rules, once a count is too large so are all that follow it.
    [[nodiscard]] bool solve(const Position& position, const std::vector<Stones>& counts) const {
        if (!has_legal_move(rules_, position)) return rules_.last_stone == LastStone::loses;
        Piles next;
        for (std::size_t pile = 0; pile < position.piles.size(); ++pile) {
            if (pile > 0 && position.piles[pile] == position.piles[pile - 1]) continue;
            for (const Stones count : counts) {
                if (check_move(rules_, position, {Pile::at(pile), count})) break;
                next = position.piles;
                next[pile] -= count;
                for (auto at = pile; at > 0 && next[at] < next[at - 1]; --at)
                    std::swap(next[at], next[at - 1]);
                if (!won_[numbering_.number_of(next)]) return true;
            }
        }
        return false;
    }

    Rules rules_;
    Numbering numbering_;
    std::vector<bool> won_;
};

}  // namespace

bool is_within_search_bound(const Rules& rules, const Piles& start) {
    const std::size_t moves = std::max<std::size_t>(1, legal_moves(rules, Position{start}).size());
    return Numbering{start}.count() * moves <= search_bound;
}

std::shared_ptr<const Oracle> search_from(const Rules& rules, const Piles& start) {
    return std::make_shared<Search>(rules, start);
}

}  // namespace nim
