#include <algorithm>
#include <numeric>

#include <nim/position.hpp>

namespace nim {
namespace {

bool exists(const Position& position, Pile pile) {
    return pile.number >= 1 && pile.number <= std::ssize(position.piles);
}

std::optional<Refusal> check_piles(const Rules& rules, const Position& position, const Move& move) {
    if (!move.also) return check_pile(position, move.pile);
    if (!exists(position, move.pile) || !exists(position, *move.also)) return Refusal::no_such_pile;
    if (rules.take != Take::wythoff || *move.also == move.pile) return Refusal::no_second_pile;
    if (auto refusal = check_pile(position, move.pile)) return refusal;
    return check_pile(position, *move.also);
}

bool allows_count(const Rules& rules, const Position& position, Stones pile, Stones count) {
    switch (rules.take) {
        case Take::half: return count <= std::max(1, pile / 2);
        case Take::fibonacci: return position.last_take == 0 ? count < pile : count <= 2 * position.last_take;
        case Take::listed: return std::ranges::find(rules.counts, count) != rules.counts.end();
        case Take::any:
        case Take::wythoff: break;
    }
    return true;
}

std::vector<Stones> counts_to_try(const Rules& rules, Stones pile) {
    if (rules.take == Take::listed) {
        std::vector<Stones> counts = rules.counts;
        std::ranges::sort(counts);
        counts.erase(std::unique(counts.begin(), counts.end()), counts.end());
        return counts;
    }
    std::vector<Stones> counts(static_cast<std::size_t>(pile));
    std::iota(counts.begin(), counts.end(), 1);
    return counts;
}

}  // namespace

Stones stones_left(const Position& position) {
    return std::accumulate(position.piles.begin(), position.piles.end(), 0);
}

std::optional<Refusal> check_pile(const Position& position, Pile pile) {
    if (!exists(position, pile)) return Refusal::no_such_pile;
    if (position.piles[pile.index()] == 0) return Refusal::empty_pile;
    return std::nullopt;
}

std::optional<Refusal> check_move(const Rules& rules, const Position& position, const Move& move) {
    if (auto refusal = check_piles(rules, position, move)) return refusal;
    const Stones pile = position.piles[move.pile.index()];
    if (move.count < 1) return Refusal::took_nothing;
    if (move.count > pile) return Refusal::took_too_many;
    if (move.also && move.count > position.piles[move.also->index()]) return Refusal::took_too_many;
    if (!allows_count(rules, position, pile, move.count)) return Refusal::count_not_allowed;
    const Stones taken = move.also ? 2 * move.count : move.count;
    if (rules.last_stone == LastStone::forbidden && taken == stones_left(position))
        return Refusal::poison_stone;
    return std::nullopt;
}

Position after(Position position, const Move& move) {
    position.piles[move.pile.index()] -= move.count;
    if (move.also) position.piles[move.also->index()] -= move.count;
    position.last_take = move.count;
    return position;
}

std::vector<Stones> legal_counts(const Rules& rules, const Position& position, Pile pile,
                                 std::optional<Pile> also) {
    if (check_pile(position, pile)) return {};
    std::vector<Stones> counts = counts_to_try(rules, position.piles[pile.index()]);
    std::erase_if(counts, [&](Stones count) { return check_move(rules, position, {pile, count, also}); });
    return counts;
}

std::vector<Move> legal_moves(const Rules& rules, const Position& position) {
    std::vector<Move> moves;
    const auto add = [&](Pile pile, std::optional<Pile> also) {
        for (const Stones count : legal_counts(rules, position, pile, also))
            moves.push_back({pile, count, also});
    };
    for (std::size_t index = 0; index < position.piles.size(); ++index) add(Pile::at(index), std::nullopt);
    if (rules.take == Take::wythoff) add(Pile{1}, Pile{2});
    return moves;
}

bool has_legal_move(const Rules& rules, const Position& position) {
    // Under every rule, a pile that can give anything can give the smallest count.
    const Stones smallest = rules.take == Take::listed ? std::ranges::min(rules.counts) : 1;
    for (std::size_t index = 0; index < position.piles.size(); ++index)
        if (!check_move(rules, position, {Pile::at(index), smallest})) return true;
    return false;
}

}  // namespace nim
