#include "client/ui/layout.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "client/ui/board_text.hpp"
#include "client/ui/cells.hpp"

namespace nim::client {
namespace {

using Rows = std::vector<Row>;

/// What is left beside a question for typing its answer.
constexpr std::size_t typing_room = 8;

void append(Rows& rows, const Rows& more) { rows.insert(rows.end(), more.begin(), more.end()); }

Rows paragraph(const std::string& text, std::size_t width, Style style = Style::normal) {
    Rows rows;
    for (std::u32string& line : wrapped(displayable(text), width)) rows.push_back({std::move(line), style});
    return rows;
}

Row title_bar(const View& view, std::size_t width) {
    const std::u32string right = clipped(displayable(" " + view.connection + " "), width);
    return {padded(displayable(" " + view.title), width - cells_of(right)) + right, Style::bar};
}

Rows player_rows(const View& view, std::size_t width) {
    std::size_t names = 0;
    std::size_t details = 0;
    for (const PlayerLine& player : view.players) {
        names = std::max(names, cells_of(displayable(player.name)));
        details = std::max(details, player.details.size());
    }
    names = std::min(names, std::max(width / 3, width - std::min(width, details + 5)));
    Rows rows;
    for (const PlayerLine& player : view.players)
        rows.push_back({(player.is_on_turn ? U"> " : U"  ") + padded(displayable(player.name), names) +
                            displayable("   " + player.details),
                        player.is_on_turn ? Style::strong : Style::normal});
    return rows;
}

/// Scrolls so that the selected choice is in sight.
Rows menu_rows(const Menu& menu, std::optional<int> selected, std::size_t height) {
    Rows rows;
    if (menu.choices.empty()) return rows;
    rows.push_back({displayable(menu.heading), Style::strong});
    std::size_t selected_row = 0;
    for (const Choice& choice : menu.choices) {
        const bool is_selected = choice.number == selected;
        if (is_selected) selected_row = rows.size();
        rows.push_back(
            {displayable(fmt::format("{}{:3}. {}", is_selected ? '>' : ' ', choice.number, choice.label)),
             is_selected ? Style::selected : Style::normal});
    }
    if (!menu.footer.empty()) rows.push_back({displayable(menu.footer), Style::faint});
    if (rows.size() <= height || height < 2) return rows;
    const std::size_t first =
        std::min(rows.size() - height, selected_row - std::min(selected_row, height - 2));
    const bool has_more = first + height < rows.size();
    rows.erase(rows.begin(), rows.begin() + static_cast<std::ptrdiff_t>(first));
    if (has_more) rows[height - 1] = {U"      (Down shows more)", Style::faint};
    return rows;
}

Rows board_rows(const View& view, std::size_t width, std::size_t height) {
    Rows rows;
    if (view.board)
        for (const std::string& line : board_text(*view.board, width, height))
            rows.push_back({displayable(line), Style::board});
    return rows;
}

Rows panel_rows(const View& view, std::size_t width) {
    Rows rows;
    for (const std::string& line : view.panel) append(rows, paragraph(line, width));
    return rows;
}

Rows message_rows(const View& view, const ConsoleState& console_state, std::size_t width) {
    Rows rows;
    for (const Notice& notice : console_state.messages) {
        if (notice.text == view.status) continue;
        const bool is_problem = notice.tone == Tone::problem;
        append(rows, paragraph((is_problem ? "! " : "") + notice.text, width,
                               is_problem ? Style::problem : Style::normal));
    }
    return rows;
}

/// A long question wraps, and a long answer shows its end.
Rows input_rows(const View& view, const ConsoleState& console_state, std::size_t width) {
    Rows rows = paragraph(view.question ? view.question->prompt : ">",
                          width - std::min(width / 2, typing_room), Style::strong);
    std::u32string& line = rows.back().text;
    line += U' ';
    std::u32string_view typed = console_state.typed;
    while (!typed.empty() && cells_of(line) + cells_of(typed) >= width) typed.remove_prefix(1);
    line += typed;
    return rows;
}

/// Hands out the screen's rows in order of need.
class Space {
public:
    explicit Space(std::size_t rows) : left_{rows} {}

    [[nodiscard]] std::size_t left() const { return left_; }
    [[nodiscard]] std::size_t left_after(std::size_t others) const { return left_ - std::min(left_, others); }

    Rows first_of(Rows rows) {
        rows.resize(std::min(rows.size(), left_));
        left_ -= rows.size();
        return rows;
    }

    Rows last_of(Rows rows, std::size_t most) {
        rows.erase(rows.begin(),
                   rows.end() - static_cast<std::ptrdiff_t>(std::min({rows.size(), left_, most})));
        return first_of(std::move(rows));
    }

    Rows gap_before(const Rows& rows) { return first_of(Rows(rows.empty() ? 0 : 1)); }

private:
    std::size_t left_;
};

}  // namespace

Frame lay_out(const View& view, const ConsoleState& console_state, std::size_t width, std::size_t height) {
    Space space{height};
    const Rows input = space.last_of(input_rows(view, console_state, width), height);
    Rows messages = message_rows(view, console_state, width);
    const Rows panel_wanted = panel_rows(view, width);
    const Rows menu =
        space.first_of(view.question ? menu_rows(view.question->menu, console_state.selected,
                                                 std::max(space.left_after(5), space.left() * 2 / 3))
                                     : Rows{});
    const Rows board = space.first_of(board_rows(view, width, space.left_after(11 + panel_wanted.size())));
    const Rows status = space.first_of(paragraph(view.status, width, Style::strong));
    const Rows newest = space.last_of(messages, 1);
    messages.resize(messages.size() - newest.size());
    const Rows keys = space.first_of({{displayable(view.keys), Style::faint}});
    const Rows title = space.first_of({title_bar(view, width)});
    const Rows players = space.first_of(player_rows(view, width));
    const Rows panel = space.first_of(panel_wanted);
    const Rows rule = space.first_of(paragraph(view.rule, width));

    Frame frame;
    append(frame.rows, title);
    append(frame.rows, rule);
    for (const Rows* part : {&players, &board, &panel, &menu}) {
        append(frame.rows, space.gap_before(*part));
        append(frame.rows, *part);
    }
    const Rows gap = space.gap_before(newest);
    const Rows older = space.last_of(std::move(messages), 5);
    append(frame.rows, Rows(space.left()));
    for (const Rows* part : {&gap, &older, &newest, &status, &input}) append(frame.rows, *part);
    frame.cursor_row = frame.rows.size() - 1;
    frame.cursor_column = std::min(cells_of(frame.rows.back().text), width - 1);
    append(frame.rows, keys);
    for (Row& row : frame.rows) row.text = clipped(row.text, width);
    return frame;
}

}  // namespace nim::client
