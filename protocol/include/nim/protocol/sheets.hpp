// An event's results as files.
#pragma once

#include <nim/protocol/events.hpp>

namespace nim::protocol {

/// What comes before the first row.
[[nodiscard]] std::string sheet_heading(Sheet sheet, FileType type);
[[nodiscard]] std::string sheet_row(const Standing& standing, FileType type);
[[nodiscard]] std::string sheet_row(const EventGame& game, FileType type);

}  // namespace nim::protocol
