#include "server/store/sqlite/data_folder.hpp"

#include <fcntl.h>
#include <sys/file.h>
#include <unistd.h>

#include "server/store/sqlite/format.hpp"

namespace nim::server {
namespace {

namespace fs = std::filesystem;

constexpr std::string_view database_name = "nim.db";
/// Reading every page of a larger file would make the start slow. Damage there is found when it is read.
constexpr std::uintmax_t max_bytes_to_verify = std::uintmax_t{32} << 20;

[[noreturn]] void throw_errno(const std::string& what) {
    throw StoreError{what + " (" + std::generic_category().message(errno) + ")"};
}

fs::path with_suffix(fs::path file, const char* suffix) { return file += suffix; }

void flush(const fs::path& path) {
    const int descriptor = ::open(path.c_str(), O_RDONLY | O_CLOEXEC);
    const bool is_flushed = descriptor >= 0 && ::fsync(descriptor) == 0;
    if (descriptor >= 0) ::close(descriptor);
    if (!is_flushed) throw_errno("it cannot be flushed to disk");
}

/// The file appears whole or not at all, so an empty one always means damage.
void create_whole(const fs::path& file, const auto& fill) {
    const fs::path draft = with_suffix(file, ".new");
    const auto discard = [&] {
        for (const char* suffix : {"", "-journal"}) fs::remove(with_suffix(draft, suffix));
    };
    discard();
    try {
        fill(draft);
        flush(draft);
    } catch (const StoreError&) {
        discard();
        throw;
    }
    fs::rename(draft, file);
    flush(file.parent_path());
}

Database open_checked(const fs::path& file) {
    // SQLite would take an empty file for a new database, and delete the log beside it.
    if (fs::file_size(file) == 0) throw StoreError{"the database is damaged (nim.db is empty)"};
    const bool has_log = fs::exists(with_suffix(file, "-wal"));
    Database database{file, Database::Opening::existing};
    database.set_checkpoint_on_close(!has_log);
    check_format(database);
    return database;
}

void verify_pages(Database& database) {
    Query check = database.query("PRAGMA quick_check(1)");
    if (!check.step() || check.read_text() != "ok")
        throw StoreError{"the database is damaged (its pages fail SQLite's check)"};
}

}  // namespace

DataFolder::DataFolder(const fs::path& path) : path_{fs::absolute(path)} {
    std::error_code error;
    if (fs::create_directories(path_, error)) fs::permissions(path_, fs::perms::owner_all);
    if (error) throw StoreError{"it cannot be created (" + error.message() + ")"};
    if (::access(path_.c_str(), R_OK | W_OK | X_OK) != 0) throw_errno("it is not writable");
    // Locking the folder itself leaves no file behind, and does not block a backup as SQLite's exclusive mode
    // would.
    descriptor_ = ::open(path_.c_str(), O_RDONLY | O_DIRECTORY | O_CLOEXEC);
    if (descriptor_ < 0) throw_errno("it cannot be opened");
    if (::flock(descriptor_, LOCK_EX | LOCK_NB) == 0) return;
    const int cause = errno;
    ::close(descriptor_);
    throw StoreError{cause == EWOULDBLOCK
                         ? "it is in use by another nim-server"
                         : "it cannot be locked (" + std::generic_category().message(cause) + ")"};
}

DataFolder::~DataFolder() { ::close(descriptor_); }

Database DataFolder::open() const {
    const fs::path file = path_ / database_name;
    if (!fs::exists(file)) {
        if (fs::exists(with_suffix(file, "-wal")))
            throw StoreError{"the database is damaged (nim.db is missing, but its log is there)"};
        create_whole(file, [](const fs::path& draft) {
            Database database{draft, Database::Opening::or_create};
            migrate(database);
        });
    }
    for (const fs::path& part : {file, with_suffix(file, "-wal"), with_suffix(file, "-shm")})
        if (fs::exists(part) && ::access(part.c_str(), R_OK | W_OK) != 0)
            throw_errno(part.filename().string() + " is not writable");
    Database database = open_checked(file);
    if (fs::file_size(file) <= max_bytes_to_verify) verify_pages(database);
    database.set_checkpoint_on_close(true);
    return database;
}

void back_up(const fs::path& from, const fs::path& to) {
    const fs::path source = fs::absolute(from) / database_name;
    if (!fs::exists(source)) throw StoreError{"there is no " + source.string()};
    Database database = open_checked(source);
    const DataFolder held{to};
    const fs::path copy = fs::absolute(to) / database_name;
    if (fs::exists(copy) || fs::exists(with_suffix(copy, "-wal")))
        throw StoreError{to.string() + " holds data already"};
    // Unlike SQLite's backup API, this finishes however busy the server is.
    create_whole(copy, [&](const fs::path& draft) { database.run("VACUUM INTO ?", draft.string()); });
}

}  // namespace nim::server
