// Overwrites a text where it lies in the unused space of a SQLite file.
//
// `secure_delete` is not enough: a row that moves to another page can leave a copy behind, and an earlier
// server's SQLite may have had it off. `VACUUM` would do, but holds up every commit for seconds. The layout
// is from SQLite's "Database File Format".
#pragma once

#include <cstdint>
#include <optional>
#include <string_view>

struct sqlite3_file;

namespace nim::server {

/// SQLite's own handle: closing a second one would drop its locks.
struct PageFile {
    sqlite3_file* file;
    std::int64_t page_size;
    std::int64_t pages;
};

/// Deals with the next few pages after page number `after`, and returns the last; `nullopt` at the end of the
/// file. Only bytes that SQLite never reads change, so a crash half-way does no harm.
[[nodiscard]] std::optional<std::int64_t> scrub_pages(const PageFile& file, std::string_view text,
                                                      std::int64_t after);

}  // namespace nim::server
