#pragma once

#include "server/store/sqlite/sqlite_database.hpp"

namespace nim::server {

/// The first part of the step to format 3: writes the moves that formats 1 and 2 logged into their rooms.
void fold_old_move_log(SqliteDatabase& database);

}  // namespace nim::server
