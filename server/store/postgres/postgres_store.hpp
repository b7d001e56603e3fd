#pragma once

#include "server/store/postgres/schema.hpp"
#include "server/store/sql/sql_store.hpp"

namespace nim::server {

class PostgresStore final : public SqlStore {
public:
    /// `term` holds the lease. Once it no longer does, every write fails.
    PostgresStore(PostgresDatabase& database, Term term, const Retention& retention, WallTime now)
        : SqlStore{made_ready(database, term), retention, now} {}

private:
    static Database& made_ready(PostgresDatabase& database, Term term) {
        database.lead(term);
        Transaction transaction{database};
        upgrade_schema(database);
        transaction.commit();
        return database;
    }
};

}  // namespace nim::server
