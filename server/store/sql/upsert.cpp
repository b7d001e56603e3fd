#include "server/store/sql/upsert.hpp"

#include <algorithm>
#include <vector>

#include <boost/algorithm/string/split.hpp>
#include <fmt/format.h>
#include <fmt/ranges.h>

namespace nim::server {

std::string upsert(std::string_view table, std::string_view key, std::string_view columns,
                   std::string_view fixed) {
    const std::string all = fmt::format("{}, {}{}{}", key, columns, fixed.empty() ? "" : ", ", fixed);
    const std::vector<char> values(static_cast<std::size_t>(std::ranges::count(all, ',')) + 1, '?');
    std::vector<std::string> changes;
    boost::split(changes, columns, [](char letter) { return letter == ','; });
    for (std::string& column : changes) {
        std::erase(column, ' ');
        column = fmt::format("{0} = excluded.{0}", column);
    }
    return fmt::format("INSERT INTO {} ({}) VALUES ({}) ON CONFLICT ({}) DO UPDATE SET {}", table, all,
                       fmt::join(values, ", "), key, fmt::join(changes, ", "));
}

}  // namespace nim::server
