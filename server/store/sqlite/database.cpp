#include "server/store/sqlite/database.hpp"

#include <system_error>

#include <sqlite3.h>

namespace nim::server {
namespace {

void check(sqlite3* connection, int outcome) {
    if (outcome == SQLITE_OK || outcome == SQLITE_ROW || outcome == SQLITE_DONE) return;
    std::string cause = sqlite3_errmsg(connection);
    if (outcome == SQLITE_CORRUPT || outcome == SQLITE_NOTADB)
        cause = "the database is damaged (" + cause + ")";
    const int system_error = sqlite3_system_errno(connection);
    if ((outcome == SQLITE_IOERR || outcome == SQLITE_CANTOPEN) && system_error != 0)
        cause += " (" + std::generic_category().message(system_error) + ")";
    throw StoreError{cause};
}

void check(sqlite3_stmt* statement, int outcome) { check(sqlite3_db_handle(statement), outcome); }

}  // namespace

void Query::Reset::operator()(sqlite3_stmt* statement) const { sqlite3_reset(statement); }

bool Query::step() {
    column_ = 0;
    const int outcome = sqlite3_step(statement_.get());
    check(statement_.get(), outcome);
    return outcome == SQLITE_ROW;
}

void Query::bind_next(std::int64_t number) {
    check(statement_.get(), sqlite3_bind_int64(statement_.get(), ++parameter_, number));
}
void Query::bind_next(std::nullopt_t) {
    check(statement_.get(), sqlite3_bind_null(statement_.get(), ++parameter_));
}

// SQLite takes a null pointer for NULL, and an empty view may have one.
void Query::bind_next(std::string_view text) {
    check(statement_.get(),
          sqlite3_bind_text64(statement_.get(), ++parameter_, text.empty() ? "" : text.data(), text.size(),
                              SQLITE_TRANSIENT, SQLITE_UTF8));
}

void Query::bind_next(BlobView bytes) {
    const void* data = bytes.empty() ? static_cast<const void*>("") : bytes.data();
    check(statement_.get(),
          sqlite3_bind_blob64(statement_.get(), ++parameter_, data, bytes.size(), SQLITE_TRANSIENT));
}

std::optional<std::int64_t> Query::read_number() {
    const int column = column_++;
    if (sqlite3_column_type(statement_.get(), column) != SQLITE_INTEGER) return std::nullopt;
    return sqlite3_column_int64(statement_.get(), column);
}

std::string Query::read_text() {
    const BlobView bytes = read_blob();
    return {bytes.begin(), bytes.end()};
}

BlobView Query::read_blob() {
    const auto* data = static_cast<const std::uint8_t*>(sqlite3_column_blob(statement_.get(), column_));
    return {data, static_cast<std::size_t>(sqlite3_column_bytes(statement_.get(), column_++))};
}

void Database::Close::operator()(sqlite3* connection) const { sqlite3_close_v2(connection); }
void Database::Close::operator()(sqlite3_stmt* statement) const { sqlite3_finalize(statement); }

Database::Database(const std::string& path, Opening opening) {
    const int flags = SQLITE_OPEN_READWRITE | SQLITE_OPEN_NOMUTEX |
                      (opening == Opening::or_create ? SQLITE_OPEN_CREATE : 0);
    sqlite3* connection = nullptr;
    const int outcome = sqlite3_open_v2(path.c_str(), &connection, flags, nullptr);
    connection_.reset(connection);
    check(connection, outcome);
    sqlite3_busy_timeout(connection, 200);
}

void Database::execute(const std::string& sql) {
    check(connection_.get(), sqlite3_exec(connection_.get(), sql.c_str(), nullptr, nullptr, nullptr));
}

Query Database::query(const char* sql) {
    auto& statement = statements_[sql];
    if (!statement) {
        sqlite3_stmt* prepared = nullptr;
        check(connection_.get(),
              sqlite3_prepare_v3(connection_.get(), sql, -1, SQLITE_PREPARE_PERSISTENT, &prepared, nullptr));
        statement.reset(prepared);
    }
    return Query{statement.get()};
}

std::int64_t Database::last_row_id() const { return sqlite3_last_insert_rowid(connection_.get()); }

bool Database::is_in_transaction() const { return sqlite3_get_autocommit(connection_.get()) == 0; }

void Database::set_checkpoint_on_close(bool is_on) {
    sqlite3_db_config(connection_.get(), SQLITE_DBCONFIG_NO_CKPT_ON_CLOSE, is_on ? 0 : 1, nullptr);
}

void Database::roll_back() noexcept {
    if (is_in_transaction()) sqlite3_exec(connection_.get(), "ROLLBACK", nullptr, nullptr, nullptr);
}

int Database::changes() const { return sqlite3_changes(connection_.get()); }

}  // namespace nim::server
