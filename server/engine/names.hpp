// Names as people see them: two that differ only in what cannot be seen are the same name.
#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace nim::server {

/// Whether nothing of it can be seen.
[[nodiscard]] bool is_blank(std::string_view name);

/// Numbers the name, as in "Kim (2)", if it looks like one that is taken.
[[nodiscard]] std::string unique_name(const std::string& name, const std::vector<std::string_view>& taken);

}  // namespace nim::server
