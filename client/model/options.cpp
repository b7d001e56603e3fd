#include "client/model/options.hpp"

#include <algorithm>
#include <sstream>

#include <fmt/format.h>

#include <nim/named_games.hpp>

namespace nim::client {
namespace {

/// A loopback address would lead a friend to their own machine.
std::string for_others(const std::string& server) {
    const bool is_only_here =
        server.starts_with("localhost ") || server.starts_with("127.") || server.starts_with("::1 ");
    return is_only_here ? "THIS-MACHINE" + server.substr(server.find(' ')) : server;
}

std::string page_of(const std::string& server) {
    std::string host;
    std::string port;
    std::istringstream{server} >> host >> port;
    if (host.find(':') != std::string::npos) host = "[" + host + "]";
    return fmt::format("{}://{}:{}/", server.ends_with("--tls") ? "https" : "http", host, port);
}

/// The library names the fields of the wire, which a player has never seen.
std::string in_players_words(std::string fault) {
    for (const auto& [field, words] : std::to_array<std::pair<std::string_view, std::string_view>>(
             {{"piles.count", "the number of piles"},
              {"piles.min", "the smallest size"},
              {"piles.max", "the largest size"},
              {"piles must be exactly", "the number of piles must be exactly"},
              {"piles must list", "there must be"},
              {"piles allows", "these piles allow"},
              {"with this take and last_stone", "under these rules"},
              {"take must list counts", "each count must be"},
              {"take must list", "a move may choose among"}}))
        if (const auto at = fault.find(field); at != std::string::npos)
            fault.replace(at, field.size(), words);
    return fault;
}

}  // namespace

std::string Options::join_command(const std::string& room_or_tournament) const {
    return "nim-client " + for_others(server) + " --join " + room_or_tournament;
}

std::vector<std::string> Options::ways_to_review(const std::string& room, int number) const {
    if (is_local()) return {};
    return {fmt::format("To share it: nim-client {} --review {}/{}", for_others(server), room, number),
            fmt::format("In a browser: {}#review/{}/{}", page_of(for_others(server)), room, number)};
}

Rules rules_for(const GameOptions& options) {
    const NamedGame* game = find_named_game(options.game.value_or(""));
    Rules rules = game != nullptr ? game->rules : Rules{};
    if (options.take) {
        rules.take = options.take->take;
        rules.counts = options.take->counts;
    }
    if (game == nullptr && rules.take == Take::wythoff) rules.piles = find_named_game("wythoff")->rules.piles;
    if (game == nullptr && rules.take == Take::fibonacci)
        rules.piles = find_named_game("fibonacci")->rules.piles;
    rules.piles = options.piles.value_or(rules.piles);
    rules.last_stone = options.last_stone.value_or(rules.last_stone);
    return rules;
}

Rules rules_for_assignment(const GameOptions& options, bool is_dealt) {
    Rules rules = rules_for(options);
    const NamedGame* game = find_named_game(options.game.value_or(""));
    if (!is_dealt || game == nullptr || (options.piles && !game->asks_for_size)) return rules;
    if (!std::holds_alternative<Piles>(rules.piles)) return rules;
    const Piles piles = largest_deal(rules);
    rules.piles =
        RandomDeal{static_cast<int>(piles.size()), game->asks_for_size ? 2 : 1, std::ranges::max(piles)};
    return rules;
}

protocol::RoomSettings room_settings_for(const GameOptions& options) {
    return {.rules = rules_for(options),
            .mode = options.mode.value_or(protocol::Mode::beginner),
            .first = options.first,
            .is_private = options.is_private.value_or(options.computer.has_value()),
            .opponent = options.computer,
            .hints = options.hints,
            .clock = options.clock};
}

std::optional<std::string> find_fault(const GameOptions& options) {
    Rules rules = rules_for(options);
    const NamedGame* game = find_named_game(options.game.value_or(""));
    if (game == nullptr && !options.piles && rules.take == Take::listed) rules.piles = Piles{max_stones};
    if (auto fault = find_fault(rules)) return in_players_words(*fault);
    if (game != nullptr && game->asks_for_size && largest_deal(rules).size() != 1)
        return "the number of piles must be exactly 1 in " + std::string{game->title} + ".";
    return std::nullopt;
}

std::string unused_flags(const GameOptions& options, Command command) {
    if (command == Command::lobby) return "";
    const bool creates = command == Command::create;
    const bool hosts = command == Command::host;
    const bool assigns = command == Command::assign;
    const bool chooses_rules = creates || hosts || assigns || command == Command::quick;
    std::string flags;
    for (const auto& [is_unused, flag] : std::to_array<std::pair<bool, const char*>>(
             {{!chooses_rules && (options.game || options.piles), "the game's rules"},
              {!chooses_rules && options.mode, "--mode"},
              {!creates && options.first, "--first"},
              {!creates && options.computer, "--computer"},
              {!creates && !hosts && options.clock, "--clock"},
              {!creates && options.hints, "--hints"},
              {!creates && options.is_private, options.is_private == true ? "--private" : "--public"},
              {!hosts && options.format, "--format"},
              {!hosts && !assigns && options.title, "--title"},
              {!hosts && options.rounds, "--rounds"}}))
        if (is_unused) flags += (flags.empty() ? "" : ", ") + std::string{flag};
    return flags;
}

}  // namespace nim::client
