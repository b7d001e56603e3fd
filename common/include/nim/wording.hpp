// The rules in English. No sentence here tells how many stones a pile holds, so all suit Advanced mode.
#pragma once

#include <span>
#include <string>

#include <nim/position.hpp>

namespace nim {

/// The named game's title, or "Custom Nim".
[[nodiscard]] std::string title_of(const Rules& rules);

/// "marble" in Marbles, else "stone".
[[nodiscard]] std::string piece_of(const Rules& rules);

/// What a move may take, and how the game ends.
[[nodiscard]] std::string describe(const Rules& rules);

[[nodiscard]] std::string explain(Refusal refusal, const Rules& rules, const Position& position,
                                  const Move& move);

/// Such as "1, 2 or 3".
[[nodiscard]] std::string list_choices(std::span<const Stones> counts);

}  // namespace nim
