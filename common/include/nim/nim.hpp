#pragma once

namespace nim {

/// Poison Stone for two players at one keyboard: three piles, and who faces the one last stone loses.
class Nim {
public:
    /// A random game.
    Nim();
    /// Asserts that each pile holds from 5 to 11 stones. Player 1 is on turn.
    Nim(int first, int second, int third);

    /// Writes a line like `Player 1: 9 7 10` to standard output.
    void print() const;

    /// 1 or 2; once the game is over, the loser.
    [[nodiscard]] int get_players_turn() const;

    /// Piles count from 1. An illegal move changes nothing and returns false.
    bool take_turn(int pile, int stones_to_remove);

    /// True when one stone is left in all.
    [[nodiscard]] bool is_game_over() const;

private:
    int players_turn = 1;
    int piles[3]{};
};

}  // namespace nim
