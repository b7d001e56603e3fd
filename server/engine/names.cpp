#include "server/engine/names.hpp"

#include <set>

#include <nim/protocol/text.hpp>

namespace nim::server {
namespace {

std::string numbered(const std::string& name, int number) {
    const std::string suffix = " (" + std::to_string(number) + ")";
    return protocol::to_utf8(
               protocol::code_points(name).substr(0, protocol::max_name_length - suffix.size())) +
           suffix;
}

}  // namespace

std::string unique_name(const std::string& name, const std::vector<std::string_view>& taken) {
    const std::set<std::string_view> looks{taken.begin(), taken.end()};
    std::string unique = name;
    for (int number = 2; looks.contains(unique); ++number) unique = numbered(name, number);
    return unique;
}

}  // namespace nim::server
