#include <algorithm>
#include <bit>

#include <nim/lesson.hpp>
#include <nim/solver.hpp>

#include "oracle.hpp"

namespace nim {
namespace {

using Lines = std::vector<std::string>;

std::string joined(const std::vector<Stones>& numbers, const std::string& between) {
    std::string text;
    for (const Stones number : numbers) text += (text.empty() ? "" : between) + std::to_string(number);
    return text;
}

std::string binary_row(std::string label, Stones value, int bits) {
    const std::string decimal = std::to_string(value);
    label.resize(15 - decimal.size(), ' ');
    label += decimal + " =";
    for (int bit = bits - 1; bit >= 0; --bit) label += (value >> bit & 1) != 0 ? " 1" : " 0";
    return label;
}

Lines nim_sum_table(const Piles& values) {
    const int bits =
        std::max(1, static_cast<int>(std::bit_width(static_cast<unsigned>(std::ranges::max(values)))));
    Lines lines;
    for (std::size_t pile = 0; pile < values.size(); ++pile)
        lines.push_back(binary_row("  Pile " + std::to_string(pile + 1), values[pile], bits));
    lines.push_back(binary_row("  Nim-sum", nim_sum(values), bits));
    lines.emplace_back("The nim-sum has a 1 under each column with an odd number of 1s.");
    return lines;
}

Lines plain_nim(const Rules& rules, const Position& position) {
    Lines lines = nim_sum_table(position.piles);
    const bool is_late = std::ranges::count_if(position.piles, [](Stones pile) { return pile > 1; }) <= 1;
    if (rules.last_stone != LastStone::wins && is_late) {
        lines.emplace_back(
            "The exception applies: at most one pile has more than 1 stone, and you do not want the last "
            "stone.");
        lines.emplace_back("So forget the nim-sum, and leave an odd number of piles of 1.");
    } else {
        lines.emplace_back("Leave a nim-sum of 0: whatever your opponent takes then, you can restore it.");
    }
    return lines;
}

Lines grundy_sum(const Rules& rules, const Position& position) {
    Lines lines = nim_sum_table(grundy_values(rules, position.piles));
    lines.insert(lines.begin(),
                 "Under this rule each pile plays like a Nim pile of another size, its Grundy value:");
    lines.emplace_back("Leave values whose nim-sum is 0.");
    return lines;
}

Lines one_pile(const Rules& rules, const Position& position) {
    const auto solver = Solver::make(rules, position.piles);
    std::vector<Stones> lost;
    for (Stones size = position.piles.front(); size > 0 && lost.size() < 8; --size)
        if (!solver->is_won(Position{{size}})) lost.push_back(size);
    if (lost.empty())
        return {"Work back from the end: a pile is won if some move leaves your opponent a lost one."};
    return {"Whoever faces one of these piles loses, as no move leads from one to another: " +
                joined(lost, ", ") + ".",
            "Leave your opponent one of them each time."};
}

Lines wythoff(const Rules& rules) {
    const std::string first = rules.last_stone == LastStone::wins ? "(1, 2)" : "(0, 1), (2, 2)";
    return {
        "Whoever faces one of these pairs loses: " + first + ", (3, 5), (4, 7), (6, 10), (8, 13), (9, 15)...",
        "From (3, 5) on, the smaller pile is the difference times the golden ratio, 1.618, rounded down."};
}

Lines fibonacci(const Rules& rules, const Position& position) {
    const bool misere = rules.last_stone != LastStone::wins;
    const Stones total = position.piles.front() - (misere ? 1 : 0);
    if (total == 0) return {"Only the last stone is left."};
    return {std::string{misere ? "Set the last stone aside, and split the rest" : "Split the pile"} +
                " into Fibonacci numbers, largest first: " + std::to_string(total) + " = " +
                joined(zeckendorf(total), " + ") + ".",
            "You win if you may take the smallest of them: your opponent then cannot reach the next."};
}

}  // namespace

std::vector<std::string> lesson_for(const Rules& rules, const Position& position) {
    if (rules.take == Take::any) return plain_nim(rules, position);
    if (rules.take == Take::wythoff) return wythoff(rules);
    if (rules.take == Take::fibonacci) return fibonacci(rules, position);
    if (needs_search(rules))
        return {"No formula is known for this game. The answer comes from trying every line of play."};
    return position.piles.size() == 1 ? one_pile(rules, position) : grundy_sum(rules, position);
}

}  // namespace nim
