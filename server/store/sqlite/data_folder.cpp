#include "server/store/sqlite/data_folder.hpp"

#include <fcntl.h>
#include <sys/file.h>
#include <unistd.h>

#include "server/store/sqlite/database_file.hpp"
#include "server/store/sqlite/format.hpp"

namespace nim::server {
namespace {

namespace fs = std::filesystem;

/// Reading every page of a larger file would make the start slow. Damage there is found when it is read.
constexpr std::uintmax_t max_bytes_to_verify = std::uintmax_t{32} << 20;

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

SqliteDatabase DataFolder::open() const {
    const fs::path file = path_ / database_name;
    if (!fs::exists(file)) {
        if (fs::exists(with_suffix(file, "-wal")))
            throw StoreError{"the database is damaged (nim.db is missing, but its log is there)"};
        create_whole(file, [](const fs::path& draft) {
            SqliteDatabase database{draft, SqliteDatabase::Opening::or_create};
            migrate(database);
        });
    }
    for (const fs::path& part : {file, with_suffix(file, "-wal"), with_suffix(file, "-shm")})
        if (fs::exists(part) && ::access(part.c_str(), R_OK | W_OK) != 0)
            throw_errno(part.filename().string() + " is not writable");
    SqliteDatabase database = open_checked(file);
    if (fs::file_size(file) <= max_bytes_to_verify) verify_pages(database);
    database.set_checkpoint_on_close(true);
    return database;
}

}  // namespace nim::server
