#include "server/store/sqlite/database_file.hpp"

#include <fcntl.h>
#include <unistd.h>

#include "server/store/sqlite/format.hpp"

namespace nim::server {

namespace fs = std::filesystem;

void throw_errno(const std::string& what) {
    throw StoreError{what + " (" + std::generic_category().message(errno) + ")"};
}

fs::path with_suffix(fs::path file, const char* suffix) { return file += suffix; }

void flush_to_disk(const fs::path& path) {
    const int descriptor = ::open(path.c_str(), O_RDONLY | O_CLOEXEC);
    const bool is_flushed = descriptor >= 0 && ::fsync(descriptor) == 0;
    if (descriptor >= 0) ::close(descriptor);
    if (!is_flushed) throw_errno("it cannot be flushed to disk");
}

void create_whole(const fs::path& file, const FileAction& fill) {
    const fs::path draft = with_suffix(file, ".new");
    const auto discard = [&] {
        for (const char* suffix : {"", "-journal", "-wal", "-shm"}) fs::remove(with_suffix(draft, suffix));
    };
    discard();
    try {
        fill(draft);
        flush_to_disk(draft);
    } catch (const std::runtime_error&) {
        discard();
        throw;
    }
    fs::rename(draft, file);
    flush_to_disk(file.parent_path());
}

SqliteDatabase open_checked(const fs::path& file) {
    // SQLite would take an empty file for a new database, and delete the log beside it.
    if (fs::file_size(file) == 0) throw StoreError{"the database is damaged (nim.db is empty)"};
    const bool has_log = fs::exists(with_suffix(file, "-wal"));
    SqliteDatabase database{file, SqliteDatabase::Opening::existing};
    database.set_checkpoint_on_close(!has_log);
    check_format(database);
    return database;
}

void verify_pages(SqliteDatabase& database) {
    Query check = database.query("PRAGMA quick_check(1)");
    if (!check.step() || check.read_text() != "ok")
        throw StoreError{"the database is damaged (its pages fail SQLite's check)"};
}

}  // namespace nim::server
