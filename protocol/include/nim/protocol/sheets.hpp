// An event's results as files.
#pragma once

#include <nim/protocol/assignments.hpp>

namespace nim::protocol {

/// What comes before the first row.
[[nodiscard]] std::string sheet_heading(Sheet sheet, FileType type, Separator separator = Separator::comma);
[[nodiscard]] std::string sheet_row(const Standing& standing, FileType type,
                                    Separator separator = Separator::comma);
[[nodiscard]] std::string sheet_row(const EventGame& game, FileType type,
                                    Separator separator = Separator::comma);

[[nodiscard]] std::string assignment_heading(Sheet sheet, FileType type, Separator separator);
[[nodiscard]] std::string sheet_row(const Mark& mark, FileType type, Separator separator);
[[nodiscard]] std::string sheet_row(const Attempt& attempt, FileType type, Separator separator);

}  // namespace nim::protocol
