#pragma once

#include <nim/position.hpp>

namespace nim {

/// One game from its deal on: a value that holds only legal moves.
class Game {
public:
    Game(Rules rules, Piles start, Seat first);

    /// A refused move changes nothing.
    [[nodiscard]] std::optional<Refusal> play(Seat mover, const Move& move);

    [[nodiscard]] const Rules& rules() const { return rules_; }
    [[nodiscard]] const Piles& start() const { return start_; }
    [[nodiscard]] Seat first() const { return first_; }
    [[nodiscard]] const std::vector<Move>& moves() const { return moves_; }
    [[nodiscard]] const Position& position() const { return position_; }

    /// How many moves have been made.
    [[nodiscard]] int ply() const { return static_cast<int>(moves_.size()); }
    [[nodiscard]] Seat mover_at(int ply) const { return ply % 2 == 0 ? first_ : other(first_); }
    /// Once the game is over, the player who is left without a move.
    [[nodiscard]] Seat turn() const { return mover_at(ply()); }

    [[nodiscard]] bool is_over() const { return !has_legal_move(rules_, position_); }
    [[nodiscard]] std::optional<Seat> winner() const;

    bool operator==(const Game&) const = default;

private:
    Rules rules_;
    Piles start_;
    Seat first_;
    std::vector<Move> moves_;
    Position position_;
};

}  // namespace nim
