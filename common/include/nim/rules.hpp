// What two players agree on before they start.
#pragma once

#include <optional>
#include <string>
#include <variant>

#include <nim/spelling.hpp>
#include <nim/types.hpp>

namespace nim {

class Random;

inline constexpr int max_piles = 10;
inline constexpr Stones max_stones = 10'000;
inline constexpr int max_listed_counts = 32;

/// How many stones a move may take.
enum class Take : std::uint8_t {
    any,
    half,       ///< 1 to half the pile, rounded down; 1 from a pile of 1
    wythoff,    ///< any count from one of two piles, or the same count from both
    fibonacci,  ///< less than all at first, then at most twice the move before
    listed,     ///< one of `Rules::counts`
};

/// `Take::listed` has no word: it is spelled as the list itself.
constexpr auto spellings(Take) {
    return std::to_array<Spelling<Take>>({{Take::any, "any"},
                                          {Take::half, "half"},
                                          {Take::wythoff, "wythoff"},
                                          {Take::fibonacci, "fibonacci"}});
}

enum class LastStone : std::uint8_t { wins, loses, forbidden };

constexpr auto spellings(LastStone) {
    using enum LastStone;
    return std::to_array<Spelling<LastStone>>({{wins, "wins"}, {loses, "loses"}, {forbidden, "forbidden"}});
}

struct RandomDeal {
    int count = 3;
    Stones min = 1;
    Stones max = 25;

    bool operator==(const RandomDeal&) const = default;
};

using Deal = std::variant<RandomDeal, Piles>;

struct Rules {
    Deal piles = RandomDeal{};
    Take take = Take::any;
    LastStone last_stone = LastStone::wins;
    /// Used with `Take::listed` only.
    std::vector<Stones> counts = {};

    bool operator==(const Rules&) const = default;
};

/// A sentence that names the field at fault and its range, or nothing if the rules can be played.
/// Every other function that takes `Rules` expects them to have passed this.
[[nodiscard]] std::optional<std::string> find_fault(const Rules& rules);

[[nodiscard]] Piles deal(const Rules& rules, Random& random);
[[nodiscard]] Piles smallest_deal(const Rules& rules);
[[nodiscard]] Piles largest_deal(const Rules& rules);

}  // namespace nim
