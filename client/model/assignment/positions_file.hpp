// An assignment's positions, one a line, as people type them and spreadsheets save them.
//
// The page has the same reader, and tests/client/positions_cases.json tests both.
#pragma once

#include <string>
#include <string_view>
#include <variant>

#include <nim/types.hpp>

namespace nim::client {

struct PositionList {
    std::vector<Piles> positions;
    /// The line of each position, from 1.
    std::vector<int> lines;
};

struct WrongLine {
    /// 0 if the fault is in no one line.
    int number = 0;
    /// A sentence that names the line and the cause.
    std::string message;
};

/// Takes UTF-8, or UTF-16 with a byte-order mark. Whether a position can be won is for the server to judge.
[[nodiscard]] std::variant<PositionList, WrongLine> parse_positions(std::string_view bytes);
[[nodiscard]] std::variant<PositionList, WrongLine> read_positions_file(const std::string& path);

/// Adds the line to a server's message that names a position: "Position 3 (line 5) cannot be won."
[[nodiscard]] std::string with_line_of_position(const std::string& message, const std::vector<int>& lines);

}  // namespace nim::client
