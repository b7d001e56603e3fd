// Where everything goes on a full screen. It draws nothing, so it needs no terminal.
#pragma once

#include <deque>

#include "client/model/view.hpp"

namespace nim::client {

enum class Style : std::uint8_t { normal, bar, strong, faint, problem, selected, board };

struct Row {
    std::u32string text;
    Style style = Style::normal;
};

struct Frame {
    /// As many as the screen has, and none too wide for it.
    std::vector<Row> rows;
    std::size_t cursor_row = 0;
    std::size_t cursor_column = 0;
};

/// What the full-screen console adds to the model's view.
struct ConsoleState {
    std::deque<Notice> messages;
    std::u32string typed;
    /// The number of the menu's choice that the arrows are on.
    std::optional<int> selected;
};

[[nodiscard]] Frame lay_out(const View& view, const ConsoleState& console_state, std::size_t width,
                            std::size_t height);

}  // namespace nim::client
