#pragma once

#include <filesystem>
#include <map>
#include <string>

namespace nim::test {

namespace fs = std::filesystem;

/// A new folder, removed with all in it.
class TempFolder {
public:
    TempFolder();
    TempFolder(const TempFolder&) = delete;
    TempFolder& operator=(const TempFolder&) = delete;
    ~TempFolder();

    [[nodiscard]] const fs::path& path() const { return path_; }
    [[nodiscard]] std::string operator/(std::string_view name) const { return path_ / name; }

private:
    fs::path path_;
};

[[nodiscard]] std::string read_file(const fs::path& file);
void write_file(const fs::path& file, std::string_view content);
/// Every file's name and content.
[[nodiscard]] std::map<std::string, std::string> contents_of(const fs::path& folder);

[[nodiscard]] fs::path source_file(std::string_view path);
/// Third-party data, which may lie beside the checkout. A test that finds none skips.
[[nodiscard]] fs::path shared_data(std::string_view path);

}  // namespace nim::test
