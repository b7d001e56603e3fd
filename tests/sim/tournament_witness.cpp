#include "tests/sim/tournament_witness.hpp"

#include <set>

#include "tests/sim/witness.hpp"

namespace nim::test {
namespace {

using server::TournamentGameRecord;

void check_books(const server::StoredTournament& event, server::Store& store) {
    std::map<int, std::array<int, 3>> scores;
    std::set<std::tuple<int, int, int>> played;
    for (const TournamentGameRecord& game :
         store.find_tournament_games(event.record.code, 0, INT32_MAX, INT32_MAX)) {
        const auto [low, high] = std::minmax(game.entrants.first, game.entrants.second);
        require(played.emplace(low, high, game.game).second, "no game of a match is played twice");
        require(store.find_game(game.room, game.game).value().result == game.result,
                "an event counts what was played");
        ++scores[game.entrants[game.result.winner]][0];
        ++scores[game.entrants[game.result.loser]][1];
        for (const Seat seat : both_seats)
            scores[game.entrants[seat]][2] += game.mistakes ? (*game.mistakes)[seat] : 0;
    }
    std::size_t games_due = 0;
    for (const server::EntrantRecord& entrant : event.entrants) {
        require(scores[entrant.number] ==
                    std::array{entrant.wins - entrant.byes, entrant.losses, entrant.mistakes},
                "the standings add up");
        games_due += entrant.opponents.size();
    }
    for (const server::RoomRecord& room : event.open_matches) games_due -= room.game == 1 ? 2 : 1;
    // A host may end a tournament with games unplayed.
    require(games_due == played.size() || event.record.round == event.record.rounds, "no match is skipped");
}

}  // namespace

void TournamentWitness::saw(const Reply& reply) {
    if (const auto* hosting = std::get_if<Hosting>(&reply)) seen_.try_emplace(hosting->event);
    if (const auto* standings = std::get_if<Standings>(&reply)) seen_[standings->summary.event] = *standings;
    if (const auto* feed = std::get_if<Feed>(&reply)) saw(feed->standings);
}

void TournamentWitness::check_store(server::Store& store) const {
    for (const auto& [code, seen] : seen_) {
        const auto event = store.find_tournament(code);
        require(
            event && event->record.status >= seen.summary.status && event->record.round >= seen.summary.round,
            "an event never goes back");
        for (const Standing& row : seen.table)
            require(event->entrants.at(static_cast<std::size_t>(row.entrant) - 1).wins >= row.wins,
                    "a win that was seen is stored");
        check_books(*event, store);
    }
}

std::vector<Code> TournamentWitness::running_tournaments(server::Store& store) const {
    std::vector<Code> codes;
    for (const auto& [code, seen] : seen_)
        if (const auto event = store.find_tournament(code);
            event->record.status == EventStatus::running && !event->record.is_paused)
            codes.push_back(code);
    return codes;
}

}  // namespace nim::test
