#include "server/store/sqlite/scrub.hpp"

#include <algorithm>
#include <map>
#include <string>
#include <utility>
#include <vector>

#include <sqlite3.h>

#include "server/store/store_error.hpp"

namespace nim::server {
namespace {

constexpr std::int64_t pages_per_scrub = 1024;
/// An overflow page begins with a page number. From this one on, that could pass for a b-tree page's type.
constexpr std::int64_t max_pages_to_scrub = std::int64_t{1} << 25;

struct ByteRange {
    std::size_t begin;
    std::size_t end;
};

void check_file(int outcome) {
    if (outcome != SQLITE_OK) throw StoreError{sqlite3_errstr(outcome)};
}

std::string read_page(const PageFile& file, std::int64_t number) {
    std::string page(static_cast<std::size_t>(file.page_size), '\0');
    check_file(file.file->pMethods->xRead(file.file, page.data(), static_cast<int>(page.size()),
                                          (number - 1) * file.page_size));
    return page;
}

std::size_t big_endian(std::string_view page, std::size_t at, std::size_t size) {
    std::size_t number = 0;
    for (const char byte : page.substr(at, size)) number = number << 8 | static_cast<std::uint8_t>(byte);
    return number;
}

/// The free pages from `first` to `last`, each with the place from which it is unused.
std::map<std::int64_t, std::size_t> free_pages(const PageFile& file, std::int64_t first, std::int64_t last) {
    std::map<std::int64_t, std::size_t> found;
    const auto add = [&](std::size_t page, std::size_t unused_from) {
        if (std::cmp_greater_equal(page, first) && std::cmp_less_equal(page, last))
            found.emplace(page, unused_from);
    };
    std::size_t trunk = big_endian(read_page(file, 1), 32, 4);
    for (std::int64_t trunks = 0; trunk != 0 && trunks < file.pages; ++trunks) {
        const std::string page = read_page(file, static_cast<std::int64_t>(trunk));
        const std::size_t end = std::min(8 + (4 * big_endian(page, 4, 4)), page.size());
        add(trunk, end);
        for (std::size_t at = 8; at < end; at += 4) add(big_endian(page, at, 4), 0);
        trunk = big_endian(page, 0, 4);
    }
    return found;
}

/// The gap between a b-tree page's cell pointers and its cells, and the free blocks among those.
std::vector<ByteRange> unused_in(std::string_view page) {
    const char type = page.front();
    const bool is_leaf = type == 10 || type == 13;
    if (!is_leaf && type != 2 && type != 5) return {};
    std::vector<ByteRange> ranges{
        {(is_leaf ? 8 : 12) + (2 * big_endian(page, 3, 2)), big_endian(page, 5, 2)}};
    for (std::size_t block = big_endian(page, 1, 2); block >= ranges.back().end && block + 4 <= page.size();
         block = big_endian(page, block, 2))
        ranges.push_back({block + 4, block + std::max<std::size_t>(4, big_endian(page, block + 2, 2))});
    return ranges;
}

bool clear_if_found(const PageFile& file, std::int64_t number, std::string_view page, ByteRange range,
                    std::string_view text) {
    if (range.begin >= range.end || range.end > page.size()) return false;
    const std::size_t size = range.end - range.begin;
    if (page.substr(range.begin, size).find(text) == std::string_view::npos) return false;
    const std::string zeros(size, '\0');
    check_file(file.file->pMethods->xWrite(
        file.file, zeros.data(), static_cast<int>(size),
        ((number - 1) * file.page_size) + static_cast<std::int64_t>(range.begin)));
    return true;
}

}  // namespace

std::optional<std::int64_t> scrub_pages(const PageFile& file, std::string_view text, std::int64_t after) {
    if (file.pages >= max_pages_to_scrub)
        throw StoreError{"the file is too large to clear its unused space; stop the server and run VACUUM"};
    // Page 1 holds only the schema.
    const std::int64_t first = std::max<std::int64_t>(after + 1, 2);
    const std::int64_t last = std::min(after + pages_per_scrub, file.pages);
    const auto free = free_pages(file, first, last);
    bool has_written = false;
    for (std::int64_t number = first; number <= last; ++number) {
        const std::string page = read_page(file, number);
        const auto found = free.find(number);
        for (const ByteRange range :
             found == free.end() ? unused_in(page) : std::vector{ByteRange{found->second, page.size()}})
            has_written |= clear_if_found(file, number, page, range, text);
    }
    if (has_written) check_file(file.file->pMethods->xSync(file.file, SQLITE_SYNC_NORMAL));
    return last < file.pages ? std::optional{last} : std::nullopt;
}

}  // namespace nim::server
