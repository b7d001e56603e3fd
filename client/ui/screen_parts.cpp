#include "client/ui/screen_parts.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "client/ui/board_text.hpp"
#include "client/ui/cells.hpp"

namespace nim::client {
namespace {

/// What is left beside a question for typing its answer.
constexpr std::size_t typing_room = 8;

Rows rows_of(std::u32string_view text, std::size_t width, Style style) {
    Rows rows;
    for (std::u32string& line : wrapped(text, width)) rows.push_back({std::move(line), style});
    return rows;
}

/// Later lines are indented as far as the lead.
Rows hanging(std::u32string lead, const std::string& text, std::size_t width, Style style) {
    if (lead.size() * 2 > width) return rows_of(lead + displayable(text), width, style);
    Rows rows = paragraph(text, width - lead.size(), style);
    for (Row& row : rows) row.text.insert(0, std::exchange(lead, std::u32string(lead.size(), U' ')));
    return rows;
}

}  // namespace

void append(Rows& rows, const Rows& more) { rows.insert(rows.end(), more.begin(), more.end()); }

Rows paragraph(const std::string& text, std::size_t width, Style style) {
    return rows_of(displayable(text), width, style);
}

/// The word for the connection gives way to the title, since the status tells of a lost one too.
Rows title_rows(const View& view, std::size_t width) {
    Rows rows = hanging(U" ", view.title, width, Style::bar);
    const std::u32string right = displayable(" " + view.connection + " ");
    if (!rows.empty() && cells_of(rows.back().text) + cells_of(right) <= width)
        rows.back().text = padded(rows.back().text, width - cells_of(right)) + right;
    for (Row& row : rows) row.text = padded(row.text, width);
    return rows;
}

Rows player_rows(const View& view, std::size_t width) {
    std::size_t names = 0;
    std::size_t details = 0;
    for (const PlayerLine& player : view.players) {
        names = std::max(names, cells_of(displayable(player.name)));
        details = std::max(details, player.details.size());
    }
    const bool has_columns = names + details + 5 <= width;
    Rows rows;
    for (const PlayerLine& player : view.players) {
        const std::size_t gap = has_columns ? names + 3 - cells_of(displayable(player.name)) : 2;
        append(rows, hanging(player.is_on_turn ? U"> " : U"  ",
                             player.name + std::string(gap, ' ') + player.details, width,
                             player.is_on_turn ? Style::strong : Style::normal));
    }
    return rows;
}

Part board_part(const View& view, std::size_t width, std::size_t height) {
    if (!view.board) return {};
    const auto move = view.board->marked ? view.board->marked : view.board->taken;
    const std::string label = fmt::format("Pile {}:", move ? move->pile.number : 1);
    Part part;
    for (const std::string& line : board_text(*view.board, width, height)) {
        if (line.starts_with(label)) part.focus_begin = part.rows.size();
        append(part.rows, paragraph(line, width, line.starts_with('(') ? Style::normal : Style::board));
    }
    part.focus_end = part.rows.size();
    return part;
}

Rows panel_rows(const View& view, std::size_t width) {
    Rows rows;
    for (const std::string& line : view.panel) append(rows, line.empty() ? Rows(1) : paragraph(line, width));
    return rows;
}

Part menu_part(const Menu& menu, std::optional<int> selected, std::size_t width) {
    if (menu.choices.empty()) return {};
    Part part{paragraph(menu.heading, width, Style::strong)};
    for (const Choice& choice : menu.choices) {
        const bool is_selected = choice.number == selected;
        // The first choice brings the heading with it.
        if (is_selected && &choice != &menu.choices.front()) part.focus_begin = part.rows.size();
        append(part.rows,
               hanging(displayable(fmt::format("{}{:3}. ", is_selected ? '>' : ' ', choice.number)),
                       choice.label, width, is_selected ? Style::selected : Style::normal));
        if (is_selected) part.focus_end = part.rows.size();
    }
    append(part.rows, paragraph(menu.footer, width, Style::faint));
    if (part.focus_begin == 0 || selected == menu.choices.back().number) part.focus_end = part.rows.size();
    return part;
}

Rows message_rows(const View& view, const Notice& notice, std::size_t width) {
    if (notice.text == view.status) return {};
    return notice.tone == Tone::problem ? paragraph("! " + notice.text, width, Style::problem)
                                        : paragraph(notice.text, width);
}

Rows input_rows(const std::string& prompt, std::u32string_view typed, std::size_t width) {
    Rows rows = paragraph(prompt, width, Style::strong);
    if (rows.empty() || cells_of(rows.back().text) + std::min(width / 2, typing_room) > width)
        rows.push_back({U">", Style::strong});
    std::u32string& line = rows.back().text;
    line += U' ';
    while (!typed.empty() && cells_of(line) + cells_of(typed) >= width) typed.remove_prefix(1);
    line += typed;
    return rows;
}

}  // namespace nim::client
