#include "client/ui/board_text.hpp"

#include <algorithm>

#include <fmt/format.h>

namespace nim::client {
namespace {

constexpr std::size_t group_size = 10;
constexpr std::array<Stones, 3> units{1, 10, 100};

Stones share_of(const std::optional<Move>& move, Pile pile) {
    return move && (move->pile == pile || move->also == pile) ? std::clamp(move->count, 0, 10'000) : 0;
}

std::string tally(Stones stones, std::string_view glyphs, std::size_t scale) {
    std::string text;
    for (std::size_t unit = scale + 1; unit-- > 0; stones %= units[unit])
        text.append(static_cast<std::size_t>(stones / units[unit]), glyphs[unit]);
    return text;
}

std::vector<std::string> bars_of(const Board& board, std::size_t scale) {
    std::vector<std::string> bars;
    for (std::size_t index = 0; index < board.piles.size(); ++index) {
        const Stones marked = std::min(board.piles[index], share_of(board.marked, Pile::at(index)));
        bars.push_back(tally(marked, marked_glyphs, scale) +
                       tally(board.piles[index] - marked, kept_glyphs, scale) +
                       tally(share_of(board.taken, Pile::at(index)), taken_glyphs, scale));
    }
    return bars;
}

std::vector<std::string> in_groups(const std::string& bar, std::size_t groups_per_row) {
    std::vector<std::string> rows(1);
    for (std::size_t group = 0; group * group_size < bar.size(); ++group) {
        if (group > 0 && group % groups_per_row == 0) rows.emplace_back();
        rows.back() += (rows.back().empty() ? "" : " ") + bar.substr(group * group_size, group_size);
    }
    return rows;
}

std::vector<std::string> rows_at_scale(const Board& board, std::size_t width, std::size_t scale) {
    const std::vector<std::string> bars = bars_of(board, scale);
    const std::size_t label_width = fmt::format("Pile {}: ", bars.size()).size();
    const std::size_t count_width =
        board.shows_counts ? 2 + std::to_string(std::ranges::max(board.piles)).size() : 0;
    const std::size_t room = width - std::min(width, label_width + count_width);
    const std::size_t longest = std::ranges::max(bars, {}, &std::string::size).size();
    const bool wraps = longest > std::max(room, group_size);
    // Rows of 50 or 100 are the easiest to count.
    std::size_t groups = std::max<std::size_t>(1, (room + 1) / (group_size + 1));
    if (groups > 5) groups -= groups % 5;
    const std::size_t bar_width = wraps ? groups * (group_size + 1) - 1 : longest;

    std::vector<std::string> rows;
    const auto add_rows = [&](std::string label, const std::string& bar, std::string count) {
        for (const std::string& part : wraps ? in_groups(bar, groups) : std::vector{bar}) {
            std::string& row = rows.emplace_back(fmt::format("{:{}}{}", label, label_width, part));
            row.resize(std::max(row.size(), label_width + bar_width + 2), ' ');
            row += count;
            row.erase(row.find_last_not_of(' ') + 1);
            label.clear();
            count.clear();
        }
    };
    for (std::size_t index = 0; index < bars.size(); ++index) {
        add_rows(fmt::format("Pile {}:", index + 1), bars[index],
                 board.shows_counts ? std::to_string(board.piles[index]) : "");
        if (const Stones better = share_of(board.better, Pile::at(index)); better > 0)
            add_rows("Better:", tally(better, better_glyphs, scale), "");
    }
    return rows;
}

}  // namespace

std::vector<std::string> board_text(const Board& board, std::size_t width) {
    return rows_at_scale(board, width, 0);
}

std::vector<std::string> board_text(const Board& board, std::size_t width, std::size_t height) {
    std::vector<std::string> rows = board_text(board, width);
    for (std::size_t scale = 1;
         board.shows_counts && scale < units.size() && rows.size() > std::max(height, board.piles.size());
         ++scale) {
        rows = rows_at_scale(board, width, scale);
        rows.emplace_back(scale == 1 ? "(# is ten stones)" : "(@ is a hundred stones, # is ten)");
    }
    return rows;
}

}  // namespace nim::client
