#include <utility>

#include <nim/game.hpp>

namespace nim {

Game::Game(Rules rules, Piles start, Seat first)
    : rules_{std::move(rules)}, start_{std::move(start)}, first_{first}, position_{start_} {}

std::optional<Refusal> Game::play(Seat mover, const Move& move) {
    if (is_over()) return Refusal::game_over;
    if (mover != turn()) return Refusal::not_your_turn;
    if (auto refusal = check_move(rules_, position_, move)) return refusal;
    moves_.push_back(move);
    position_ = after(std::move(position_), move);
    return std::nullopt;
}

std::optional<Seat> Game::winner() const {
    if (!is_over()) return std::nullopt;
    return rules_.last_stone == LastStone::loses ? turn() : other(turn());
}

}  // namespace nim
