#pragma once

#include <nim/position.hpp>
#include <nim/skill.hpp>

namespace nim {

/// A legal move, in a position that has one. While the position is too large to solve, every skill plays by
/// chance.
[[nodiscard]] Move choose_move(Skill skill, const Rules& rules, const Position& position, Random& random);

}  // namespace nim
