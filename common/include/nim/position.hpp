// Which moves are legal. This is the only place that decides it.
#pragma once

#include <nim/rules.hpp>

namespace nim {

/// All that the player on turn needs to know of the game so far.
struct Position {
    Piles piles;
    /// What the move before took from its pile; 0 at the start.
    Stones last_take = 0;

    bool operator==(const Position&) const = default;
};

/// Where several apply, the first is given.
enum class Refusal : std::uint8_t {
    game_over,
    not_your_turn,
    no_such_pile,
    no_second_pile,
    empty_pile,
    took_nothing,
    took_too_many,
    count_not_allowed,
    poison_stone,
};

[[nodiscard]] Stones stones_left(const Position& position);

/// Why nothing can be taken from this pile, whatever the count.
[[nodiscard]] std::optional<Refusal> check_pile(const Position& position, Pile pile);
[[nodiscard]] std::optional<Refusal> check_move(const Rules& rules, const Position& position,
                                                const Move& move);

/// The move must be legal.
[[nodiscard]] Position after(Position position, const Move& move);

/// The counts that may be taken from a pile (or from it and `also`), smallest first.
[[nodiscard]] std::vector<Stones> legal_counts(const Rules& rules, const Position& position, Pile pile,
                                               std::optional<Pile> also = std::nullopt);
[[nodiscard]] std::vector<Move> legal_moves(const Rules& rules, const Position& position);
[[nodiscard]] bool has_legal_move(const Rules& rules, const Position& position);

}  // namespace nim
