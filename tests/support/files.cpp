#include "tests/support/files.hpp"

#include <fstream>
#include <sstream>

namespace nim::test {

TempFolder::TempFolder() {
    std::string pattern = fs::temp_directory_path() / "nim-test-XXXXXX";
    if (::mkdtemp(pattern.data()) == nullptr) throw std::runtime_error{"cannot make a temporary folder"};
    path_ = pattern;
}

TempFolder::~TempFolder() {
    std::error_code ignored;
    fs::remove_all(path_, ignored);
}

std::string read_file(const fs::path& file) {
    std::ostringstream content;
    content << std::ifstream{file, std::ios::binary}.rdbuf();
    return content.str();
}

void write_file(const fs::path& file, std::string_view content) {
    std::ofstream{file, std::ios::binary} << content;
}

std::map<std::string, std::string> contents_of(const fs::path& folder) {
    std::map<std::string, std::string> contents;
    for (const auto& entry : fs::recursive_directory_iterator{folder})
        if (entry.is_regular_file()) contents[entry.path().lexically_relative(folder)] = read_file(entry);
    return contents;
}

fs::path source_file(std::string_view path) { return fs::path{NIM_SOURCE_DIR} / path; }

fs::path shared_data(std::string_view path) { return source_file("../shared/data") / path; }

}  // namespace nim::test
