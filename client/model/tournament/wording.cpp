#include "client/model/tournament/wording.hpp"

#include <fmt/format.h>

#include <nim/wording.hpp>

namespace nim::client {
namespace {

using namespace protocol;

std::string counted(std::int64_t count, std::string_view one, std::string_view many) {
    return fmt::format("{} {}", count, count == 1 ? one : many);
}

std::string about(std::int64_t seconds) {
    return "about " + counted((seconds + 59) / 60, "minute", "minutes");
}

}  // namespace

std::string title_of(const EventSummary& tournament) {
    return fmt::format("{}, tournament {}",
                       tournament.title.empty() ? nim::title_of(tournament.rules) : tournament.title,
                       tournament.event.view());
}

std::string status_text(const EventSummary& tournament) {
    if (tournament.status == EventStatus::open) return "Waiting for the host to start.";
    if (tournament.status == EventStatus::finished) return "The tournament is over.";
    const std::string round =
        fmt::format("Round {} of {}. ", std::max(1, tournament.round), tournament.rounds);
    if (tournament.paused) return round + "The host has paused the tournament.";
    return round + (tournament.matches_left == 0
                        ? "Waiting for the next."
                        : "Waiting for " + counted(tournament.matches_left, "match", "matches") + " to end.");
}

std::string length_of(const EventSummary& tournament) {
    if (tournament.rounds == 0) return about(tournament.round_seconds) + " a round";
    return counted(tournament.rounds, "round", "rounds") + ", " +
           about(std::int64_t{tournament.rounds} * tournament.round_seconds);
}

std::vector<std::string> table_text(const std::vector<Standing>& table, bool for_host) {
    std::vector<std::string> lines{"Rank  Wins  Losses  Mistakes  Name"};
    for (const Standing& row : table) {
        const std::string number = for_host ? fmt::format("#{} ", row.entrant) : "";
        const bool is_away = for_host && !row.connected && !row.left;
        lines.push_back(fmt::format("{:4}  {:4}  {:6}  {:>8}  {}{}{}{}", row.rank, row.wins, row.losses,
                                    row.mistakes ? std::to_string(*row.mistakes) : "-", number, row.name,
                                    row.left ? " (left)" : "", is_away ? " (away)" : ""));
    }
    return lines;
}

}  // namespace nim::client
