// What is removed, and when.
#pragma once

#include "server/engine/types.hpp"
#include "server/store/sqlite/database.hpp"

namespace nim::server {

struct Retention {
    Millis keep = std::chrono::days{30};
    std::int64_t max_bytes = std::int64_t{1024} << 20;
};

/// Each removes a few rows at most, and says whether it found any.
bool remove_expired(Database& database, const Retention& retention, Time now);
/// Never removes a running game or tournament, or one that someone is in.
bool make_room(Database& database);

/// Pages that were freed are used again, so they do not count.
[[nodiscard]] std::int64_t bytes_in_use(Database& database);

}  // namespace nim::server
