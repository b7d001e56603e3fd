// The operator's request and its answer. docs/protocol.md says what each action does.
#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include <nim/protocol/code.hpp>
#include <nim/spelling.hpp>

namespace nim::protocol {

inline constexpr std::size_t min_admin_key_bytes = 16;
/// What an erased name becomes.
inline constexpr std::string_view erased_name = "(erased)";

enum class AdminAction : std::uint8_t { list, close, erase };

constexpr auto spellings(AdminAction) {
    using enum AdminAction;
    return std::to_array<Spelling<AdminAction>>({{list, "list"}, {close, "close"}, {erase, "erase"}});
}

struct Admin {
    static constexpr std::string_view type = "admin";
    std::string key;
    AdminAction action = AdminAction::list;
    /// For `list`.
    std::optional<std::string> after = std::nullopt;
    /// For `close`.
    std::optional<std::string> code = std::nullopt;
    /// These two are for `erase`.
    std::optional<std::string> name = std::nullopt;
    bool dry_run = false;
};

/// A room, tournament or assignment that is in use.
struct AdminItem {
    Code code;
    std::string kind;
    /// A room's or an event's, as the wire spells it.
    std::string status;
    std::vector<std::string> names = {};
    std::optional<std::string> title = std::nullopt;
};

struct AdminAnswer {
    static constexpr std::string_view type = "admin";
    /// These two answer `list`.
    std::optional<std::vector<AdminItem>> items = std::nullopt;
    std::optional<std::string> next = std::nullopt;
    /// Answers `erase`.
    std::optional<std::int64_t> count = std::nullopt;
};

}  // namespace nim::protocol
