#pragma once

#include <filesystem>

#include "server/store/sqlite/sqlite_database.hpp"

namespace nim::server {

/// The folder of `--data`, held against other servers for as long as this lives.
class DataFolder {
public:
    /// Creates it if it is missing. Both functions throw with the cause, having changed nothing, if it cannot
    /// be used.
    explicit DataFolder(const std::filesystem::path& path);
    DataFolder(const DataFolder&) = delete;
    DataFolder& operator=(const DataFolder&) = delete;
    ~DataFolder();

    [[nodiscard]] SqliteDatabase open() const;

private:
    std::filesystem::path path_;
    int descriptor_ = -1;
};

}  // namespace nim::server
