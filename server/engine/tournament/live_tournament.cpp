#include "server/engine/tournament/live_tournament.hpp"

#include <algorithm>

namespace nim::server {

protocol::Standings LiveTournament::standings() const {
    std::vector<protocol::Standing> table = tournament.table();
    for (protocol::Standing& row : table) row.connected = attendance.presence_of(row.entrant) != nullptr;
    const TournamentRecord& record = tournament.record();
    const auto& settings = record.settings;
    const int entrants = static_cast<int>(table.size());
    const int rounds =
        tournament.is(protocol::EventStatus::open) ? rounds_for(settings, entrants) : record.rounds;
    return {{record.code, settings.title, settings.format, record.status, record.is_paused, record.round,
             rounds, seconds_per_round(settings), entrants, static_cast<int>(matches.size()), settings.rules,
             settings.mode},
            std::move(table)};
}

protocol::Feed LiveTournament::feed() const {
    protocol::Feed feed{standings(), {}};
    for (const auto& [room, entrants] : matches)
        feed.boards.push_back(
            {room->code(), room->game_number(), entrants, room->game()->position().piles, room->turn()});
    return feed;
}

protocol::Progress LiveTournament::progress(const protocol::EventSummary& summary,
                                            const protocol::Standing& row) const {
    const EntrantRecord& entrant = tournament.entrant(row.entrant);
    protocol::Progress progress{summary, row, tournament.record().bye == row.entrant,
                                entrant.has_timed_out_twice()};
    progress.in_match = match_of(row.entrant) != nullptr;
    if (!entrant.opponents.empty() && !progress.in_match)
        progress.last_match = {tournament.entrant(entrant.opponents.back()).name, entrant.match_wins,
                               2 - entrant.match_wins};
    return progress;
}

const Match* LiveTournament::match_of(int entrant) const {
    const auto found = std::ranges::find_if(matches, [&](const Match& match) {
        return match.entrants.first == entrant || match.entrants.second == entrant;
    });
    return found == matches.end() ? nullptr : &*found;
}

}  // namespace nim::server
