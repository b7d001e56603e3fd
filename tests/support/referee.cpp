#include "tests/support/referee.hpp"

#include <algorithm>
#include <utility>

namespace nim::test {

bool Referee::may_take(Stones count, Stones pile, Stones last_take) const {
    if (rules_.take == Take::half) return 2 * count <= pile || pile == 1;
    if (rules_.take == Take::listed) return std::ranges::count(rules_.counts, count) > 0;
    if (rules_.take == Take::fibonacci) return last_take > 0 ? count <= last_take + last_take : count != pile;
    return true;
}

std::vector<Move> Referee::moves(const Position& position) const {
    std::vector<Move> found;
    int number = 0;
    for (const Stones pile : position.piles) {
        ++number;
        for (Stones count = 1; count <= pile; ++count)
            if (may_take(count, pile, position.last_take)) found.push_back({Pile{number}, count});
    }
    if (rules_.take == Take::wythoff)
        for (Stones count = 1; count <= position.piles[0] && count <= position.piles[1]; ++count)
            found.push_back({Pile{1}, count, Pile{2}});
    if (rules_.last_stone == LastStone::forbidden)
        std::erase_if(found, [&](const Move& move) {
            return next(position, move).piles == Piles(position.piles.size());
        });
    return found;
}

Position Referee::next(Position position, const Move& move) {
    int number = 0;
    for (Stones& pile : position.piles)
        if (const Pile here{++number}; move.pile == here || move.also == here) pile -= move.count;
    return {position.piles, move.count};
}

bool Referee::is_won(const Position& position) {
    const std::pair key{position.piles, rules_.take == Take::fibonacci ? position.last_take : 0};
    if (known_.contains(key)) return known_[key];
    const std::vector<Move> options = moves(position);
    const bool won =
        options.empty()
            ? rules_.last_stone == LastStone::loses
            : std::ranges::any_of(options, [&](const Move& move) { return !is_won(next(position, move)); });
    return known_[key] = won;
}

std::vector<Rules> small_games() {
    std::vector<Rules> games;
    for (const LastStone ending : {LastStone::wins, LastStone::loses, LastStone::forbidden}) {
        for (const Piles& piles : {Piles{70}, Piles{9, 13}, Piles{4, 6, 5}, Piles{2, 1, 3, 4}}) {
            games.push_back({piles, Take::any, ending});
            games.push_back({piles, Take::half, ending});
            for (const Piles& counts : {Piles{1, 2, 3}, Piles{2, 5}, Piles{4, 1, 3, 3}})
                games.push_back({piles, Take::listed, ending, counts});
        }
        games.push_back({Piles{22, 19}, Take::wythoff, ending});
        games.push_back({Piles{40}, Take::fibonacci, ending});
    }
    return games;
}

std::vector<Position> positions_below(const Rules& rules) {
    std::vector<Position> positions(1);
    for (const Stones largest : std::get<Piles>(rules.piles))
        for (const Position& shorter : std::exchange(positions, {}))
            for (Stones size = 0; size <= largest; ++size)
                positions.emplace_back(shorter).piles.push_back(size);
    if (rules.take != Take::fibonacci) return positions;
    for (const Position& position : std::exchange(positions, {}))
        for (Stones last_take = position.piles[0] < 2 ? 1 : 0; last_take <= 20; ++last_take)
            positions.push_back({position.piles, last_take});
    return positions;
}

}  // namespace nim::test
