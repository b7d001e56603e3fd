// The games that are won by balancing columns of binary digits.
#include <algorithm>
#include <bit>
#include <numeric>
#include <set>

#include <nim/wording.hpp>

#include "../solver/oracle.hpp"
#include "lesson.hpp"

namespace nim::lesson {
namespace {

constexpr Stones largest_size_listed = 9;

std::string padded(Stones number, std::size_t width) {
    const std::string digits = std::to_string(number);
    return std::string(width - std::min(width, digits.size()), ' ') + digits;
}

void append(Lines& lines, const Lines& more) { lines.insert(lines.end(), more.begin(), more.end()); }

/// Such as 4, 2, 1.
std::vector<Stones> columns_for(const Piles& values) {
    std::vector<Stones> columns;
    for (auto column = std::bit_floor(static_cast<unsigned>(std::max(4, std::ranges::max(values))));
         column > 0; column /= 2)
        columns.push_back(static_cast<Stones>(column));
    return columns;
}

Lines binary_table(const Piles& values, const std::vector<Stones>& columns) {
    const std::size_t value_width = std::to_string(columns.front()).size() + 1;
    const auto row = [&](std::string line, const auto& cell_at) {
        line.resize(value_width + std::size("  Pile 10:"), ' ');
        for (const Stones column : columns)
            line += padded(cell_at(column), std::to_string(column).size() + 1);
        return line;
    };
    Lines lines{row("", std::identity{})};
    for (std::size_t pile = 0; pile < values.size(); ++pile)
        lines.push_back(row("  Pile " + std::to_string(pile + 1) + ":" +
                                padded(values[pile], value_width + (pile < 9 ? 1 : 0)),
                            [&](Stones column) { return (values[pile] & column) != 0 ? 1 : 0; }));
    lines.push_back(row("  1s in all", [&](Stones column) {
        return static_cast<Stones>(
            std::ranges::count_if(values, [&](Stones value) { return (value & column) != 0; }));
    }));
    return lines;
}

std::string odd_columns(const Piles& values, std::vector<Stones> columns) {
    std::erase_if(columns, [&](Stones column) { return (nim_sum(values) & column) == 0; });
    return columns.size() == 1 ? "the column under " + joined(columns) + " is odd"
                               : "the columns under " + joined(columns, " and ") + " are odd";
}

/// `values_left` is what the winning move makes of `values`.
Lines balancing(const Subject& subject, const std::string& what, const Piles& values,
                const Piles& values_left) {
    const std::vector<Stones> columns =
        columns_for(subject.move ? Piles{std::ranges::max(values), std::ranges::max(values_left)} : values);
    Lines lines{"Write each " + what + " in binary: build it from " + joined(columns) +
                ", using each at most once, and put a 1 under those that you use."};
    append(lines, binary_table(values, columns));
    const std::string meaning = "The piles are balanced when every column has an even number of 1s. ";
    if (!subject.move) {
        lines.push_back(meaning + "These are balanced.");
        lines.emplace_back(
            "Whatever you take makes some column odd, and your opponent can keep balancing the piles again.");
        return lines;
    }
    lines.push_back(meaning + "Here " + odd_columns(values, columns) + ".");
    const bool are_scores = values_left != subject.piles_left();
    lines.push_back(subject.what_the_move_leaves() +
                    (are_scores ? ", with the scores " + joined(values_left) : "") + ", which is balanced:");
    append(lines, binary_table(values_left, columns));
    lines.emplace_back(
        "Whatever your opponent takes makes some column odd, and you can keep balancing the piles again.");
    return lines;
}

Lines single_stones(const Subject& subject) {
    const std::string rule =
        "Nobody wants the last stone. Once every pile has just 1, each move takes one pile, so whoever faces "
        "an odd number of piles ends up with it.";
    if (!subject.move)
        return {rule,
                "You face an odd number. Whichever you take, your opponent can take another and leave an odd "
                "number again."};
    return {rule, subject.what_the_move_leaves() + ": an odd number of piles of 1."};
}

/// The worked example is the largest listed size, so the reader can check it against the rows.
Lines grundy_definition(const Rules& rules, Stones largest_pile) {
    Piles sizes(static_cast<std::size_t>(std::min(largest_pile, largest_size_listed)) + 1);
    std::iota(sizes.begin(), sizes.end(), 0);
    const Piles values = grundy_values(rules, sizes);
    Lines lines{
        "Give each size of pile a score, called its Grundy value. A pile that has no move scores 0. Any "
        "other scores the smallest number, from 0 up, that is not the score of a pile that one move can make "
        "of it.",
        "  Size   " + joined(sizes, " "), "  Score  " + joined(values, " ")};
    std::set<Stones> reached;
    for (const Stones count : legal_counts(rules, {{sizes.back()}}, Pile{1}))
        reached.insert(values[static_cast<std::size_t>(sizes.back() - count)]);
    if (!reached.empty())
        lines.push_back("For example, a pile of " + std::to_string(sizes.back()) +
                        " can become one that scores " + list_choices(Piles{reached.begin(), reached.end()}) +
                        ", so it scores " + std::to_string(values.back()) + ".");
    return lines;
}

}  // namespace

Lines plain_nim(const Subject& subject) {
    const Piles& piles = subject.position.piles;
    const bool wants_last_stone = subject.rules.last_stone == LastStone::wins;
    if (!wants_last_stone && std::ranges::count_if(piles, [](Stones pile) { return pile > 1; }) <= 1)
        return single_stones(subject);
    Lines lines = balancing(subject, "pile", piles, subject.move ? subject.piles_left() : piles);
    lines.emplace_back(
        wants_last_stone
            ? "No stones at all is balanced too, so whoever keeps balancing takes the last stone."
            : "Nobody wants the last stone, so there is one exception near the end: where balancing would "
              "leave no pile larger than 1, the winner leaves an odd number of piles of 1 instead.");
    return lines;
}

Lines grundy_sum(const Subject& subject) {
    const Piles& piles = subject.position.piles;
    Lines lines = grundy_definition(subject.rules, std::ranges::max(piles));
    const Piles values = grundy_values(subject.rules, piles);
    lines.push_back("Your piles of " + joined(piles) + " score " + joined(values) + ".");
    append(lines, balancing(subject, "score", values,
                            subject.move ? grundy_values(subject.rules, subject.piles_left()) : values));
    lines.emplace_back(
        "Piles that have no move left are balanced too, so whoever keeps balancing makes the last move.");
    return lines;
}

}  // namespace nim::lesson
