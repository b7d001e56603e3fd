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

/// The rows of the body that are in sight.
struct Window {
    std::size_t first = 0;
    std::size_t rows = 0;
    bool is_at_end = true;
};

struct Frame {
    /// As many as the screen has, and none too wide for it.
    std::vector<Row> rows;
    std::size_t cursor_row = 0;
    std::size_t cursor_column = 0;
    Window window = {};
};

/// What the full-screen console adds to the model's view.
struct ConsoleState {
    /// The last that were told together. They can always be read.
    std::deque<Notice> messages;
    std::u32string typed;
    /// The number of the menu's choice that the arrows are on.
    std::optional<int> selected;
    /// Shown where there is room to spare.
    std::deque<Notice> older_messages = {};
    /// The body's first row in sight, once the player has scrolled.
    std::optional<std::size_t> scrolled_to = std::nullopt;
};

/// Help and complaints are about what the player has just typed, and go with the next answer.
[[nodiscard]] bool is_reply(const Notice& notice);

/// Text wraps. What is still too much for the screen goes into a body that scrolls.
[[nodiscard]] Frame lay_out(const View& view, const ConsoleState& console_state, std::size_t width,
                            std::size_t height);

}  // namespace nim::client
