#include <algorithm>

#include <nim/solver.hpp>

#include "server/engine/tournament/handlers.hpp"

namespace nim::server {
namespace {

EventGameRecord judged(const UnjudgedGame& game, const Solver& solver) {
    EventGameRecord record = game.record;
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

void take_judgement(World& world, const Code& event, const std::vector<EventGameRecord>& games) {
    Hall& hall = world.halls.at(event);
    hall.is_judging = false;
    hall.unjudged.erase(hall.unjudged.begin(), hall.unjudged.begin() + std::ssize(games));
    for (const EventGameRecord& game : games) {
        hall.event.count_mistakes(game);
        world.effects.records.emplace_back(game);
    }
    hall.has_news = true;
    stir(world, hall);
}

}  // namespace

/// One solver, for the largest deal, serves all the games that wait.
void judge(World& world, Hall& hall) {
    if (hall.unjudged.empty() || std::exchange(hall.is_judging, true)) return;
    const Rules& rules = hall.event.settings().rules;
    world.solve(hall.event.code(), !needs_search(rules),
                [event = hall.event.code(), rules, games = hall.unjudged]() -> Sequel {
                    const Solver solver = Solver::make(rules, largest_deal(rules)).value();
                    std::vector<EventGameRecord> records;
                    records.reserve(games.size());
                    for (const UnjudgedGame& game : games) records.push_back(judged(game, solver));
                    return [event, records](World& later) { take_judgement(later, event, records); };
                });
}

}  // namespace nim::server
