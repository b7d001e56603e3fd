// SQLite's C interface with ownership and exceptions.
#pragma once

#include <memory>
#include <optional>
#include <string>
#include <unordered_map>

#include "server/store/blob.hpp"
#include "server/store/store_error.hpp"

struct sqlite3;
struct sqlite3_stmt;

namespace nim::server {

/// One run of a prepared statement. Values go in by `bind` and come out by `read`, each from left to right.
class Query {
public:
    explicit Query(sqlite3_stmt* statement) : statement_{statement} {}

    Query& bind(const auto&... values) {
        (bind_next(values), ...);
        return *this;
    }

    /// False once there is no further row.
    bool step();

    /// `nullopt` for null, and for any other value that is not a whole number.
    [[nodiscard]] std::optional<std::int64_t> read_number();
    [[nodiscard]] std::string read_text();
    /// Valid until the next step.
    [[nodiscard]] BlobView read_blob();

private:
    struct Reset {
        void operator()(sqlite3_stmt* statement) const;
    };

    void bind_next(std::int64_t number);
    void bind_next(std::string_view text);
    void bind_next(BlobView bytes);
    void bind_next(std::nullopt_t);

    template <class T>
    void bind_next(const std::optional<T>& value) {
        if (value)
            bind_next(*value);
        else
            bind_next(std::nullopt);
    }

    std::unique_ptr<sqlite3_stmt, Reset> statement_;
    int parameter_ = 0;
    int column_ = 0;
};

class Database {
public:
    enum class Opening : std::uint8_t { existing, or_create };

    Database(const std::string& path, Opening opening);

    /// Runs statements that take no values.
    void execute(const std::string& sql);
    /// `sql` must be a literal: its statement is prepared once and then found by its address.
    [[nodiscard]] Query query(const char* sql);
    /// Returns how many rows were changed.
    int run(const char* sql, const auto&... values) {
        query(sql).bind(values...).step();
        return changes();
    }
    /// The first column of the first row; 0 if there is none.
    [[nodiscard]] std::int64_t number(const char* sql, const auto&... values) {
        Query row = query(sql);
        return row.bind(values...).step() ? row.read_number().value_or(0) : 0;
    }

    [[nodiscard]] std::int64_t last_row_id() const;
    [[nodiscard]] bool is_in_transaction() const;

    /// Closing normally copies the write-ahead log into the database file.
    void set_checkpoint_on_close(bool is_on);
    void roll_back() noexcept;

private:
    struct Close {
        void operator()(sqlite3* connection) const;
        void operator()(sqlite3_stmt* statement) const;
    };

    [[nodiscard]] int changes() const;

    std::unique_ptr<sqlite3, Close> connection_;
    std::unordered_map<const char*, std::unique_ptr<sqlite3_stmt, Close>> statements_;
};

/// Rolls back unless `commit` succeeds.
class Transaction {
public:
    explicit Transaction(Database& database) : database_{database} { database_.run("BEGIN IMMEDIATE"); }
    Transaction(const Transaction&) = delete;
    Transaction& operator=(const Transaction&) = delete;
    ~Transaction() { database_.roll_back(); }

    void commit() { database_.run("COMMIT"); }

private:
    Database& database_;
};

}  // namespace nim::server
