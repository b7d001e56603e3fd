#pragma once

#include <unistd.h>

#include "server/store/sqlite/database_file.hpp"

namespace nim::server {

/// A new folder for a copy of the data. Only this user can read it, and it is removed with all in it.
class ScratchFolder {
public:
    ScratchFolder() : path_{std::filesystem::temp_directory_path() / "nim-copy-XXXXXX"} {
        if (::mkdtemp(path_.data()) == nullptr) throw_errno(path_ + " cannot be created");
    }
    ScratchFolder(const ScratchFolder&) = delete;
    ScratchFolder& operator=(const ScratchFolder&) = delete;
    ~ScratchFolder() {
        std::error_code ignored;
        std::filesystem::remove_all(path_, ignored);
    }

    [[nodiscard]] std::filesystem::path path() const { return path_; }

private:
    std::string path_;
};

}  // namespace nim::server
