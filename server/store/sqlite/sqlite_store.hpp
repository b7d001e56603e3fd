#pragma once

#include "server/store/sql/sql_store.hpp"
#include "server/store/sqlite/format.hpp"

namespace nim::server {

class SqliteStore final : public SqlStore {
public:
    /// Takes a database that is empty or has passed `check_format`.
    SqliteStore(SqliteDatabase& database, const Retention& retention, WallTime now)
        : SqlStore{made_ready(database), retention, now} {}

private:
    static Database& made_ready(SqliteDatabase& database) {
        // In WAL mode only FULL makes a commit durable.
        database.execute(R"(
            PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL; PRAGMA journal_size_limit = 8388608;
            PRAGMA secure_delete = ON)");
        migrate(database);
        return database;
    }
};

}  // namespace nim::server
