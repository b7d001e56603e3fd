// What a game leaves behind.
#pragma once

#include <nim/spelling.hpp>
#include <nim/types.hpp>

namespace nim::protocol {

/// `unknown` stands for a value from a newer server.
enum class Ending : std::uint8_t { unknown, rules, resigned, left, abandoned, timeout, decided };

constexpr auto spellings(Ending) {
    using enum Ending;
    return std::to_array<Spelling<Ending>>({{rules, "rules"},
                                            {resigned, "resigned"},
                                            {left, "left"},
                                            {abandoned, "abandoned"},
                                            {timeout, "timeout"},
                                            {decided, "decided"}});
}

struct Result {
    Seat winner = Seat::first;
    Seat loser = Seat::second;
    Ending reason = Ending::rules;

    bool operator==(const Result&) const = default;
};

struct SeatMove {
    Seat seat = Seat::first;
    Move move;

    bool operator==(const SeatMove&) const = default;
};

}  // namespace nim::protocol
