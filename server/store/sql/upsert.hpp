#pragma once

#include <string>
#include <string_view>

namespace nim::server {

/// The statement that inserts a row, or replaces the `columns` of the one that has its `key`. Each argument
/// after the first is a list with commas, and the statement takes their values in order. `fixed` columns are
/// only inserted, which spares their indexes.
[[nodiscard]] std::string upsert(std::string_view table, std::string_view key, std::string_view columns,
                                 std::string_view fixed = {});

}  // namespace nim::server
