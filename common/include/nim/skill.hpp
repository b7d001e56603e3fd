#pragma once

#include <array>
#include <cstdint>

#include <nim/spelling.hpp>

namespace nim {

/// How well the computer plays.
enum class Skill : std::uint8_t { random, fair, perfect };

constexpr auto spellings(Skill) {
    return std::to_array<Spelling<Skill>>(
        {{Skill::random, "random"}, {Skill::fair, "fair"}, {Skill::perfect, "perfect"}});
}

}  // namespace nim
