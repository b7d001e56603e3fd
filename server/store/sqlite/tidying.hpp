// What is removed, and when.
#pragma once

#include "server/store/retention.hpp"
#include "server/store/sqlite/database.hpp"

namespace nim::server {

/// Each removes a few rows at most, and says whether it found any.
bool remove_expired(Database& database, const Retention& retention, WallTime now);
/// Never removes a running game or tournament, or one that someone is in.
bool make_room(Database& database);

/// Pages that were freed are used again, so they do not count.
[[nodiscard]] std::int64_t bytes_in_use(Database& database);

}  // namespace nim::server
