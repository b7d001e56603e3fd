#pragma once

#include <nim/protocol/settings.hpp>

namespace nim::client {

struct TakeRule {
    Take take = Take::any;
    std::vector<Stones> counts = {};
};

// Each of these reads a setting as it is typed in a flag or an answer. Its `_form` describes the syntax.

[[nodiscard]] std::optional<Deal> parse_piles(std::string_view text);
inline constexpr std::string_view piles_form = "sizes such as 3,4,5, or a random deal such as 3x1-25";

[[nodiscard]] std::optional<TakeRule> parse_take(std::string_view text);
inline constexpr std::string_view take_form = "any, half, wythoff, fibonacci, or counts such as 1,2,3 or 1-4";

[[nodiscard]] std::optional<protocol::ClockSetting> parse_clock(std::string_view text);
[[nodiscard]] std::string clock_form();

}  // namespace nim::client
