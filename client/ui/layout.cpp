#include "client/ui/layout.hpp"

#include <algorithm>

#include "client/ui/cells.hpp"
#include "client/ui/screen_parts.hpp"

namespace nim::client {
namespace {

constexpr std::size_t max_older_rows = 5;

std::size_t less(std::size_t from, std::size_t amount) { return from - std::min(from, amount); }

/// A part that stays in its place around the body if the screen has room, and else scrolls with the body.
struct Edge {
    Rows rows;
    bool is_pinned = false;

    [[nodiscard]] Rows pinned() const { return is_pinned ? rows : Rows{}; }
    [[nodiscard]] Rows loose() const { return is_pinned ? Rows{} : rows; }
};

class Screen {
public:
    Screen(const View& view, const ConsoleState& console_state, std::size_t width, std::size_t height)
        : view_{view},
          console_state_{console_state},
          width_{width},
          height_{height},
          title_{title_rows(view, width)},
          status_{paragraph(view.status, width, Style::strong)},
          input_{input_rows(view.question ? view.question->prompt : "", console_state.typed, width)},
          keys_{paragraph(view.keys, width, Style::faint)} {
        for (const Notice& notice : console_state.messages)
            append(messages_.rows, message_rows(view, notice, width));
        pin_edges();
    }

    [[nodiscard]] Frame frame() const {
        Frame frame{title_.pinned()};
        Part body = build_body(/*has_gaps=*/true);
        if (body.rows.size() > body_height_) body = build_body(/*has_gaps=*/false);
        if (body.rows.size() > body_height_) {
            add_window(frame, body);
        } else {
            const Rows older = older_rows(less(body_height_, body.rows.size() + 1));
            body.rows.resize(body_height_ - older.size());
            append(frame.rows, body.rows);
            append(frame.rows, older);
        }
        append(frame.rows, messages_.pinned());
        append(frame.rows, status_.pinned());
        append(frame.rows,
               input_.is_pinned ? input_.rows : Rows{input_rows("", console_state_.typed, width_).back()});
        frame.cursor_row = frame.rows.size() - 1;
        frame.cursor_column = std::min(cells_of(frame.rows.back().text), width_ - 1);
        append(frame.rows, keys_.pinned());
        for (Row& row : frame.rows) row.text = clipped(row.text, width_);
        return frame;
    }

private:
    /// In order of need, while the body keeps a third of the screen. The line to type on is always there.
    void pin_edges() {
        body_height_ = height_ - 1;
        const std::size_t least = std::min(body_height_, std::max<std::size_t>(2, height_ / 3));
        for (Edge* edge : {&input_, &status_, &title_, &keys_, &messages_}) {
            const std::size_t needed = edge->rows.size() - (edge == &input_ ? 1 : 0);
            edge->is_pinned = needed + least <= body_height_ && (edge != &messages_ || needed <= height_ / 4);
            if (edge->is_pinned) body_height_ -= needed;
        }
    }

    [[nodiscard]] bool has_reply() const { return std::ranges::any_of(console_state_.messages, is_reply); }

    /// The last part that asks for the focus gets it.
    [[nodiscard]] Part build_body(bool has_gaps) const {
        Part body;
        const auto add = [&](const Part& part, bool takes_focus) {
            if (part.rows.empty()) return;
            if (has_gaps && !body.rows.empty()) body.rows.emplace_back();
            if (takes_focus) {
                body.focus_begin = body.rows.size() + part.focus_begin;
                body.focus_end = body.rows.size() + part.focus_end;
            }
            append(body.rows, part.rows);
        };
        add({title_.loose()}, false);
        add({paragraph(view_.rule, width_)}, false);
        add({player_rows(view_, width_)}, false);
        add(board_part(view_, width_, std::max(height_ / 2, less(height_, 12))), true);
        add({panel_rows(view_, width_)}, !view_.prefers_board);
        if (view_.question) add(menu_part(view_.question->menu, console_state_.selected, width_), true);
        add({messages_.loose()}, has_reply());
        add({status_.loose()}, false);
        if (view_.question && !input_.is_pinned)
            add({paragraph(view_.question->prompt, width_, Style::strong)}, false);
        add({keys_.loose()}, false);
        return body;
    }

    void add_window(Frame& frame, const Part& body) const {
        const bool has_pointer = body_height_ > 1;
        const std::size_t rows = body_height_ - (has_pointer ? 1 : 0);
        const std::size_t last_start = body.rows.size() - rows;
        const std::size_t first = std::min(last_start, console_state_.scrolled_to.value_or(std::min(
                                                           body.focus_begin, less(body.focus_end, rows))));
        frame.window = {first, rows, first == last_start};
        for (std::size_t row = first; row < first + rows; ++row) frame.rows.push_back(body.rows[row]);
        if (!has_pointer) return;
        std::string keys = first == 0 ? "PgDn" : "PgUp";
        if (first != 0 && first != last_start) keys += "/PgDn";
        frame.rows.push_back({displayable("(" + keys + ": more)"), Style::faint});
    }

    /// As many whole messages as fit.
    [[nodiscard]] Rows older_rows(std::size_t room) const {
        Rows rows;
        const auto& older = console_state_.older_messages;
        for (auto notice = older.rbegin(); notice != older.rend() && messages_.is_pinned; ++notice) {
            const Rows more = message_rows(view_, *notice, width_);
            if (rows.size() + more.size() > std::min(room, max_older_rows)) break;
            rows.insert(rows.begin(), more.begin(), more.end());
        }
        return rows;
    }

    const View& view_;
    const ConsoleState& console_state_;
    std::size_t width_;
    std::size_t height_;
    Edge title_;
    Edge messages_;
    Edge status_;
    Edge input_;
    Edge keys_;
    std::size_t body_height_ = 0;
};

}  // namespace

bool is_reply(const Notice& notice) { return notice.tone == Tone::problem || notice.tone == Tone::help; }

Frame lay_out(const View& view, const ConsoleState& console_state, std::size_t width, std::size_t height) {
    return Screen{view, console_state, width, height}.frame();
}

}  // namespace nim::client
