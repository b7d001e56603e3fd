#include "server/store/format.hpp"

#include <array>

namespace nim::server {
namespace {

/// "Nim!"
constexpr std::int64_t application_id = 0x4E696D21;

// Step n turns format n into n + 1. A step never changes once it is released: add another.
// docs/storage.md explains the columns.
constexpr std::array steps{
    R"(
    CREATE TABLE rooms (
        code TEXT PRIMARY KEY, phase INTEGER NOT NULL, idle_since INTEGER,
        settings TEXT NOT NULL, by_quick INTEGER NOT NULL, game INTEGER NOT NULL, clock_run INTEGER NOT NULL,
        start BLOB NOT NULL, first INTEGER NOT NULL, moves BLOB NOT NULL, winner INTEGER, ending TEXT,
        name1 TEXT, token1 BLOB, wins1 INTEGER, again1 INTEGER, left1 INTEGER, clock1 INTEGER,
        name2 TEXT, token2 BLOB, wins2 INTEGER, again2 INTEGER, left2 INTEGER, clock2 INTEGER
    ) STRICT;
    CREATE INDEX rooms_by_idleness ON rooms (phase, idle_since);
    CREATE TABLE games (
        id INTEGER PRIMARY KEY, room TEXT NOT NULL, game INTEGER NOT NULL, finished INTEGER NOT NULL,
        settings TEXT NOT NULL, name1 TEXT NOT NULL, name2 TEXT NOT NULL,
        start BLOB NOT NULL, first INTEGER NOT NULL, moves BLOB NOT NULL, winner INTEGER NOT NULL, ending TEXT NOT NULL,
        UNIQUE (room, game)
    ) STRICT;
    CREATE TABLE move_log (id INTEGER PRIMARY KEY, moves BLOB NOT NULL) STRICT;
    )",
};

}  // namespace

int newest_format() { return static_cast<int>(steps.size()); }

void check_format(Database& database) {
    const std::int64_t format = database.number("PRAGMA user_version");
    if (database.number("PRAGMA application_id") != application_id || format < 1)
        throw StoreError{"the database is damaged, or is not nim-server's"};
    if (format > newest_format())
        throw StoreError{"it was written by a newer version of nim-server (format " + std::to_string(format) +
                         "; this version reads up to " + std::to_string(newest_format()) + ")"};
}

void migrate(Database& database) {
    const auto format = static_cast<std::size_t>(database.number("PRAGMA user_version"));
    if (format == steps.size()) return;
    Transaction transaction{database};
    for (const char* step : std::span{steps}.subspan(format)) database.execute(step);
    database.execute("PRAGMA application_id = " + std::to_string(application_id) +
                     "; PRAGMA user_version = " + std::to_string(newest_format()));
    transaction.commit();
}

}  // namespace nim::server
