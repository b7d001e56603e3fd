#pragma once

#include <cstdint>
#include <filesystem>
#include <functional>
#include <string>

namespace nim::server {

struct ImportProgress {
    std::string_view table;
    std::int64_t rows_copied = 0;
    std::int64_t rows = 0;
};

/// Copies a data folder of any format into a database that holds no games: all of it, or nothing. The
/// folder's data does not change. Throws with the cause.
void import_folder(const std::filesystem::path& folder, const std::string& url,
                   const std::function<void(const ImportProgress&)>& show);

}  // namespace nim::server
