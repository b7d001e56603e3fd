// The nim::Nim class at work: a fixed game step by step, then a random one for two players.
#include <iostream>
#include <optional>
#include <sstream>
#include <string>

#include <nim/nim.hpp>

namespace {

void show_turn(nim::Nim& game, int pile, int stones) {
    std::cout << "take_turn(" << pile << ", " << stones << ")\n";
    game.take_turn(pile, stones);
    game.print();
}

void step_through_a_game() {
    nim::Nim game(11, 10, 5);
    game.print();
    std::cout << "Over: " << std::boolalpha << game.is_game_over() << '\n';
    show_turn(game, 1, 10);
    show_turn(game, 2, 10);
    show_turn(game, 3, 5);
    std::cout << "Over: " << game.is_game_over() << "\n\n";
}

/// Nothing at the end of input.
std::optional<int> ask_number(const std::string& question) {
    for (std::string line; std::cout << question << std::flush && std::getline(std::cin, line);) {
        std::istringstream words{line};
        int number = 0;
        std::string rest;
        if (words >> number && !(words >> rest)) return number;
        std::cout << "Error: type a whole number.\n";
    }
    return std::nullopt;
}

bool play_to_the_end(nim::Nim& game) {
    while (!game.is_game_over()) {
        game.print();
        const auto pile = ask_number("Which pile? ");
        const auto stones = pile ? ask_number("How many stones? ") : std::nullopt;
        if (!stones) return false;
        if (!game.take_turn(*pile, *stones))
            std::cout << "Error: pick pile 1, 2 or 3, take from 1 to all of its stones, and leave the last "
                         "stone.\n";
    }
    return true;
}

}  // namespace

int main() {
    step_through_a_game();

    std::cout << "Your game. Who faces the one last stone loses.\n";
    nim::Nim game;
    if (!play_to_the_end(game)) {
        std::cerr << "\nThe input ended before the game did.\n";
        return 1;
    }
    game.print();
    const int loser = game.get_players_turn();
    std::cout << "Player " << 3 - loser << " wins. Player " << loser << " loses.\n";
}
