#pragma once

#include <string>

#include <nim/position.hpp>

namespace nim {

/// Why a position is won or lost, as lines for a fixed-width font. They name the sizes of the piles.
[[nodiscard]] std::vector<std::string> lesson_for(const Rules& rules, const Position& position);

}  // namespace nim
