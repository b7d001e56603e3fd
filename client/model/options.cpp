#include "client/model/options.hpp"

#include <fmt/format.h>

#include <nim/named_games.hpp>

#include "client/model/answer.hpp"

namespace nim::client {
namespace {

/// The numbers in the text, where each of `separators` counts as a space.
std::optional<std::vector<int>> numbers_in(std::string_view text, std::string_view separators = "") {
    std::string spaced{text};
    for (char& byte : spaced)
        if (separators.find(byte) != std::string_view::npos) byte = ' ';
    const Answer answer{spaced};
    std::vector<int> numbers;
    for (const std::string& word : answer.words()) {
        const auto number = parse_number(word);
        if (!number) return std::nullopt;
        numbers.push_back(*number);
    }
    return numbers;
}

}  // namespace

std::string Options::join_command(const std::string& room_or_tournament) const {
    const bool is_only_here =
        server.starts_with("localhost ") || server.starts_with("127.") || server.starts_with("::1 ");
    return "nim-client " + (is_only_here ? "THIS-MACHINE" + server.substr(server.find(' ')) : server) +
           " --join " + room_or_tournament;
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

std::optional<std::string> find_fault(const GameOptions& options) {
    Rules rules = rules_for(options);
    const NamedGame* game = find_named_game(options.game.value_or(""));
    if (game == nullptr && !options.piles && rules.take == Take::listed) rules.piles = Piles{max_stones};
    if (auto fault = find_fault(rules)) return fault;
    if (game != nullptr && game->asks_for_size && largest_deal(rules).size() != 1)
        return "piles must be exactly 1 in " + std::string{game->title} + ".";
    return std::nullopt;
}

std::optional<Deal> parse_piles(std::string_view text) {
    if (text.find_first_of("xX") == std::string_view::npos) {
        const auto sizes = numbers_in(text);
        return sizes ? std::optional<Deal>{*sizes} : std::nullopt;
    }
    const auto numbers = numbers_in(text, "xX-");
    if (!numbers || numbers->size() < 2 || numbers->size() > 3) return std::nullopt;
    return RandomDeal{numbers->front(), (*numbers)[1], numbers->back()};
}

std::optional<TakeRule> parse_take(std::string_view text) {
    if (const auto take = from_word<Take>(Answer{text}.phrase())) return TakeRule{*take};
    const auto counts = numbers_in(text);
    return counts ? std::optional{TakeRule{Take::listed, *counts}} : std::nullopt;
}

std::string clock_form() {
    return fmt::format("seconds from 1 to {}, or with an increment, such as 60+2",
                       protocol::max_clock_seconds);
}

std::optional<protocol::ClockSetting> parse_clock(std::string_view text) {
    const auto numbers = numbers_in(text, "+");
    if (!numbers || numbers->empty() || numbers->size() > 2) return std::nullopt;
    const protocol::ClockSetting clock{numbers->front(), numbers->size() == 2 ? numbers->back() : 0};
    const bool is_in_range = clock.seconds >= 1 && clock.increment >= 0 &&
                             std::max(clock.seconds, clock.increment) <= protocol::max_clock_seconds;
    return is_in_range ? std::optional{clock} : std::nullopt;
}

}  // namespace nim::client
