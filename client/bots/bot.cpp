// A Nim bot to start from. Change choose_move, and run: g++ bot.cpp -o bot && nim-client --local --bot ./bot
#include <algorithm>
#include <iostream>
#include <sstream>
#include <vector>

// Returns a pile, counted from 1, and how many to take from it.
std::pair<long, int> choose_move(const std::vector<int>& piles) {
    return {std::max_element(piles.begin(), piles.end()) - piles.begin() + 1, 1};
}

int main() {
    for (std::string line; std::getline(std::cin, line);) {
        std::istringstream sizes{line};
        std::vector<int> piles;
        for (int size = 0; sizes >> size;) piles.push_back(size);
        const auto move = choose_move(piles);
        // Only moves go here. To debug, use std::cerr.
        std::cout << move.first << ' ' << move.second << '\n' << std::flush;
    }
}
