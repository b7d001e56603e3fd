// The things that a game of Nim is made of.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <vector>

namespace nim {

enum class Seat : std::uint8_t { first = 1, second = 2 };

inline constexpr std::array both_seats{Seat::first, Seat::second};

constexpr Seat other(Seat seat) { return seat == Seat::first ? Seat::second : Seat::first; }
constexpr int number_of(Seat seat) { return static_cast<int>(seat); }

/// One value for each of the two seats.
template <class T>
struct PerSeat {
    T first{};
    T second{};

    constexpr T& operator[](Seat seat) { return seat == Seat::first ? first : second; }
    constexpr const T& operator[](Seat seat) const { return seat == Seat::first ? first : second; }
    bool operator==(const PerSeat&) const = default;
};

using Stones = std::int32_t;
using Piles = std::vector<Stones>;

/// A pile as players name it, counted from 1. It may name a pile that does not exist.
struct Pile {
    std::int32_t number = 0;

    static constexpr Pile at(std::size_t index) { return {static_cast<std::int32_t>(index) + 1}; }
    [[nodiscard]] constexpr std::size_t index() const { return static_cast<std::size_t>(number) - 1; }
    bool operator==(const Pile&) const = default;
};

struct Move {
    Pile pile;
    Stones count = 0;
    /// In Wythoff's game, a second pile that gives the same count.
    std::optional<Pile> also = std::nullopt;

    bool operator==(const Move&) const = default;
};

}  // namespace nim
