// What the flags have chosen. The model asks for the rest.
#pragma once

#include <nim/protocol/events.hpp>

namespace nim::client {

struct TakeRule {
    Take take = Take::any;
    std::vector<Stones> counts = {};
};

inline constexpr std::string_view custom_game = "custom";

struct GameOptions {
    /// A named game's key, or `custom_game`.
    std::optional<std::string> game;
    std::optional<protocol::Mode> mode;
    std::optional<Deal> piles;
    std::optional<TakeRule> take;
    std::optional<LastStone> last_stone;
    std::optional<protocol::Starter> first;
    std::optional<Skill> computer;
    std::optional<protocol::ClockSetting> clock;
    bool hints = false;
    bool is_private = false;
    // For a tournament
    std::optional<protocol::Format> format;
    std::optional<std::string> title;
    std::optional<int> rounds;
};

enum class Command : std::uint8_t { lobby, create, join, quick, watch, review, host, manage, export_results };

struct Options {
    std::optional<std::string> name;
    Command command = Command::lobby;
    std::string code;
    GameOptions game;
    /// As it is typed after `nim-client`. Empty in local play.
    std::string server;
    /// The view is redrawn in place, so lists and clocks are kept current and a review is stepped through.
    bool is_live = false;
    /// A person is at the keyboard, and can give up on a lost server.
    bool is_attended = false;

    [[nodiscard]] bool is_local() const { return server.empty(); }
    /// What somebody on another machine types to join.
    [[nodiscard]] std::string join_command(const std::string& room_or_tournament) const;
};

/// Options that are not set come from the game's own rules, or the defaults.
[[nodiscard]] Rules rules_for(const GameOptions& options);
/// Why these options cannot be played, whatever the remaining ones are set to.
[[nodiscard]] std::optional<std::string> find_fault(const GameOptions& options);

// Each of these reads a setting as it is typed in a flag or an answer. Its `_form` describes the syntax.

[[nodiscard]] std::optional<Deal> parse_piles(std::string_view text);
inline constexpr std::string_view piles_form = "sizes such as 3,4,5, or a random deal such as 3x1-25";

[[nodiscard]] std::optional<TakeRule> parse_take(std::string_view text);
inline constexpr std::string_view take_form = "any, half, wythoff, fibonacci, or counts such as 1,2,3";

[[nodiscard]] std::optional<protocol::ClockSetting> parse_clock(std::string_view text);
[[nodiscard]] std::string clock_form();

}  // namespace nim::client
