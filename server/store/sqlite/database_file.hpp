// Making and checking a database's file. Each function throws a StoreError with the cause.
#pragma once

#include <filesystem>
#include <functional>

#include "server/store/sqlite/sqlite_database.hpp"

namespace nim::server {

inline constexpr std::string_view database_name = "nim.db";

using FileAction = std::function<void(const std::filesystem::path&)>;

[[noreturn]] void throw_errno(const std::string& what);
[[nodiscard]] std::filesystem::path with_suffix(std::filesystem::path file, const char* suffix);
void flush_to_disk(const std::filesystem::path& path);

/// `fill` writes a draft. The file appears whole or not at all, so an empty one always means damage.
void create_whole(const std::filesystem::path& file, const FileAction& fill);

/// Opens one of our databases, in a format that this version can read.
[[nodiscard]] SqliteDatabase open_checked(const std::filesystem::path& file);
void verify_pages(SqliteDatabase& database);

}  // namespace nim::server
