// The constructor's assert is part of the class's promise, so it stays in optimised builds.
#undef NDEBUG

#include <algorithm>
#include <cassert>
#include <iostream>

#include <nim/named_games.hpp>
#include <nim/nim.hpp>
#include <nim/position.hpp>
#include <nim/random.hpp>

namespace nim {
namespace {

const Rules& poison_stone() { return find_named_game("poison")->rules; }

Position position_of(std::span<const int> piles) { return {Piles(piles.begin(), piles.end())}; }

bool can_be_dealt(int pile) {
    const auto& range = std::get<RandomDeal>(poison_stone().piles);
    return pile >= range.min && pile <= range.max;
}

}  // namespace

Nim::Nim() {
    SeededRandom random;
    std::ranges::copy(deal(poison_stone(), random), std::begin(piles));
}

Nim::Nim(int first, int second, int third) : piles{first, second, third} {
    assert(can_be_dealt(first) && can_be_dealt(second) && can_be_dealt(third));
}

void Nim::print() const {
    std::cout << "Player " << players_turn << ": " << piles[0] << ' ' << piles[1] << ' ' << piles[2] << '\n';
}

int Nim::get_players_turn() const { return players_turn; }

bool Nim::take_turn(int pile, int stones_to_remove) {
    const Position position = position_of(piles);
    const Move move{Pile{pile}, stones_to_remove};
    if (check_move(poison_stone(), position, move)) return false;
    std::ranges::copy(after(position, move).piles, std::begin(piles));
    players_turn = 3 - players_turn;
    return true;
}

bool Nim::is_game_over() const { return !has_legal_move(poison_stone(), position_of(piles)); }

}  // namespace nim
