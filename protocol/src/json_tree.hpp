// Parsed JSON in one flat list. nlohmann/json does the parsing; its own tree allocates for every field,
// which adds a quarter to the server's instructions for a move.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include <nim/protocol/error.hpp>

namespace nim::protocol {

/// A value, which is followed in its list by all that it holds.
struct Json {
    enum class Kind : std::uint8_t { null, boolean, number, string, list, object };

    [[nodiscard]] bool is(Kind wanted) const { return kind == wanted; }

    void for_each_member(auto visit) const {
        for (const Json* member = this + 1; member != this + extent; member += member->extent) visit(*member);
    }

    Kind kind = Kind::null;
    bool truth = false;
    /// This value and all within it.
    std::uint32_t extent = 1;
    double number = 0;
    /// Set if the number was written as an integer and fits. A double would round it.
    std::optional<std::int64_t> integer;
    /// Its name, in an object.
    std::string key;
    std::string text;
};

/// The outermost value comes first.
using JsonTree = std::vector<Json>;

[[nodiscard]] std::optional<Error> parse_json(std::string_view line, JsonTree& tree);

}  // namespace nim::protocol
