#include <algorithm>

#include <nim/solver.hpp>

#include "server/engine/tournament/handlers.hpp"

namespace nim::server {
namespace {

TournamentGameRecord judged(const UnjudgedGame& game, const Solver& solver) {
    TournamentGameRecord record = game.record;
    PerSeat<int> mistakes;
    Position position{game.history.start};
    Seat mover = game.history.first;
    for (const Move& move : game.history.moves) {
        const bool was_won = solver.is_won(position);
        position = after(std::move(position), move);
        if (was_won && solver.is_won(position)) ++mistakes[mover];
        mover = other(mover);
    }
    // Or resigning a won game would be a way up the table.
    if (record.result.reason != protocol::Ending::rules)
        mistakes[record.result.loser] = std::max(1, mistakes[record.result.loser]);
    record.mistakes = mistakes;
    record.is_judged = true;
    return record;
}

void apply_mistakes(World& world, const Code& tournament, const std::vector<TournamentGameRecord>& games) {
    LiveTournament& live = world.tournaments.at(tournament);
    live.is_judging = false;
    live.unjudged.erase(live.unjudged.begin(), live.unjudged.begin() + std::ssize(games));
    for (const TournamentGameRecord& game : games) {
        live.tournament.count_mistakes(game);
        world.effects.records.emplace_back(game);
    }
    live.has_news = true;
    schedule_update(world, live);
}

}  // namespace

/// One solver, for the largest deal, serves all the games that wait.
void count_mistakes(World& world, LiveTournament& live) {
    if (live.unjudged.empty() || std::exchange(live.is_judging, true)) return;
    const Rules& rules = live.tournament.settings().rules;
    world.solve(live.tournament.code(), !needs_search(rules),
                [tournament = live.tournament.code(), rules, games = live.unjudged]() -> Sequel {
                    const Solver solver = Solver::make(rules, largest_deal(rules)).value();
                    std::vector<TournamentGameRecord> records;
                    records.reserve(games.size());
                    for (const UnjudgedGame& game : games) records.push_back(judged(game, solver));
                    return
                        [tournament, records](World& later) { apply_mistakes(later, tournament, records); };
                });
}

}  // namespace nim::server
