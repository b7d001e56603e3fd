#include "client/model/event_wording.hpp"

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

std::string title_of(const EventSummary& event) {
    return fmt::format("{}, tournament {}", event.title.empty() ? nim::title_of(event.rules) : event.title,
                       event.event.view());
}

std::string stage_of(const EventSummary& event) {
    if (event.status == EventStatus::open) return "Waiting for the host to start.";
    if (event.status == EventStatus::finished) return "The tournament is over.";
    const std::string round = fmt::format("Round {} of {}. ", std::max(1, event.round), event.rounds);
    if (event.paused) return round + "The host has paused the tournament.";
    return round + (event.matches_left == 0
                        ? "Waiting for the next."
                        : "Waiting for " + counted(event.matches_left, "match", "matches") + " to end.");
}

std::string length_of(const EventSummary& event) {
    if (event.rounds == 0) return about(event.round_seconds) + " a round";
    return counted(event.rounds, "round", "rounds") + ", " +
           about(std::int64_t{event.rounds} * event.round_seconds);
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
