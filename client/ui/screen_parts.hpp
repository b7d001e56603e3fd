#pragma once

#include "client/ui/layout.hpp"

namespace nim::client {

using Rows = std::vector<Row>;

/// Rows, and those among them that matter most if not all fit.
struct Part {
    Rows rows;
    std::size_t focus_begin = 0;
    std::size_t focus_end = rows.size();
};

// Each of these wraps one part of the screen to its width, and loses nothing.

[[nodiscard]] Rows paragraph(const std::string& text, std::size_t width, Style style = Style::normal);
[[nodiscard]] Rows title_rows(const View& view, std::size_t width);
[[nodiscard]] Rows player_rows(const View& view, std::size_t width);
[[nodiscard]] Part board_part(const View& view, std::size_t width, std::size_t height);
[[nodiscard]] Rows panel_rows(const View& view, std::size_t width);
[[nodiscard]] Part menu_part(const Menu& menu, std::optional<int> selected, std::size_t width);
/// None if the status says the same.
[[nodiscard]] Rows message_rows(const View& view, const Notice& notice, std::size_t width);
/// A long answer shows its end.
[[nodiscard]] Rows input_rows(const std::string& prompt, std::u32string_view typed, std::size_t width);

void append(Rows& rows, const Rows& more);

}  // namespace nim::client
