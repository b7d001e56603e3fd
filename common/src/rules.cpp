#include <algorithm>
#include <numeric>

#include <nim/position.hpp>
#include <nim/random.hpp>
#include <nim/rules.hpp>

namespace nim {
namespace {

using Fault = std::optional<std::string>;

Piles deal_at(const Rules& rules, Stones RandomDeal::* size) {
    const auto* random = std::get_if<RandomDeal>(&rules.piles);
    if (random == nullptr) return std::get<Piles>(rules.piles);
    return Piles(static_cast<std::size_t>(random->count), random->*size);
}

bool is_stone_count(Stones count) { return count >= 1 && count <= max_stones; }

std::string from_one_to(int limit) { return "from 1 to " + std::to_string(limit); }

Fault fault_in(const RandomDeal& deal) {
    if (deal.count < 1 || deal.count > max_piles)
        return "piles.count must be " + from_one_to(max_piles) + ".";
    if (!is_stone_count(deal.min)) return "piles.min must be " + from_one_to(max_stones) + ".";
    if (deal.max < deal.min || deal.max > max_stones)
        return "piles.max must be from piles.min to " + std::to_string(max_stones) + ".";
    return std::nullopt;
}

Fault fault_in(const Piles& piles) {
    if (piles.empty() || std::ssize(piles) > max_piles)
        return "piles must list " + from_one_to(max_piles) + " piles.";
    if (!std::ranges::all_of(piles, is_stone_count))
        return "piles must each hold " + from_one_to(max_stones) + " stones.";
    return std::nullopt;
}

Fault fault_in_take(const Rules& rules, std::size_t pile_count) {
    if (rules.take == Take::wythoff && pile_count != 2) return "piles must be exactly 2 in Wythoff's game.";
    if (rules.take == Take::fibonacci && pile_count != 1) return "piles must be exactly 1 in Fibonacci Nim.";
    if (rules.take != Take::listed) return std::nullopt;
    if (rules.counts.empty() || std::ssize(rules.counts) > max_listed_counts)
        return "take must list " + from_one_to(max_listed_counts) + " counts.";
    if (!std::ranges::all_of(rules.counts, is_stone_count))
        return "take must list counts " + from_one_to(max_stones) + ".";
    return std::nullopt;
}

/// A move that is legal in a deal stays legal in every larger one, so the smallest deal decides.
Fault fault_in_start(const Rules& rules) {
    Position start{smallest_deal(rules)};
    if (has_legal_move(rules, start)) return std::nullopt;
    while (!has_legal_move(rules, start)) ++start.piles.front();
    return "piles allows a start with no legal move: with this take and last_stone, a pile must hold at "
           "least " +
           std::to_string(start.piles.front()) + " stones.";
}

}  // namespace

std::optional<std::string> find_fault(const Rules& rules) {
    if (auto fault = std::visit([](const auto& piles) { return fault_in(piles); }, rules.piles)) return fault;
    const Piles largest = largest_deal(rules);
    if (std::reduce(largest.begin(), largest.end()) > max_stones)
        return "piles must hold " + from_one_to(max_stones) + " stones in all.";
    if (auto fault = fault_in_take(rules, largest.size())) return fault;
    return fault_in_start(rules);
}

Piles deal(const Rules& rules, Random& random) {
    Piles piles = smallest_deal(rules);
    if (const auto* range = std::get_if<RandomDeal>(&rules.piles))
        for (Stones& pile : piles) pile = random.between(range->min, range->max);
    return piles;
}

Piles smallest_deal(const Rules& rules) { return deal_at(rules, &RandomDeal::min); }
Piles largest_deal(const Rules& rules) { return deal_at(rules, &RandomDeal::max); }

}  // namespace nim
