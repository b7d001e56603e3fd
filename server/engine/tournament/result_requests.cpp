#include <algorithm>

#include <nim/protocol/sheets.hpp>

#include "server/engine/tournament/handlers.hpp"

namespace nim::server {
namespace {

using namespace protocol;

constexpr int games_per_export_page = 200;
constexpr std::size_t bytes_per_export_page = std::size_t{32} * 1024;

using Names = std::vector<std::string>;

/// From the store, like the games: by the time a job runs, both may be newer than its request.
Names names_in(Store& store, const Code& tournament) {
    Names names{""};
    for (const EntrantRecord& entrant : store.find_entrants(tournament)) names.push_back(entrant.name);
    return names;
}

EventGame described(const TournamentGameRecord& game, const Names& names) {
    const auto name = [&](Seat seat) { return names.at(static_cast<std::size_t>(game.entrants[seat])); };
    return {game.number / TournamentGameRecord::numbers_per_round,
            game.room,
            game.game,
            {name(Seat::first), name(Seat::second)},
            game.result,
            game.mistakes};
}

/// A game that the store has let go keeps its result, and lacks only its course.
EventGame with_moves(EventGame game, Store& store) {
    const auto finished = store.find_game(game.room, game.game);
    if (!finished) return game;
    game.start = finished->history.start;
    Seat mover = finished->history.first;
    auto& moves = game.moves.emplace();
    for (const Move& move : finished->history.moves)
        moves.push_back({std::exchange(mover, other(mover)), move});
    return game;
}

Export export_games(Store& store, const Code& tournament, const AskExport& request) {
    const Names names = names_in(store, tournament);
    Export page{request.after ? "" : sheet_heading(Sheet::games, request.format)};
    const auto games =
        store.find_tournament_games(tournament, request.after.value_or(0), INT32_MAX, games_per_export_page);
    for (const TournamentGameRecord& game : games) {
        page.text += sheet_row(with_moves(described(game, names), store), request.format);
        page.next = game.number;
        if (page.text.size() >= bytes_per_export_page) return page;
    }
    if (games.size() < games_per_export_page) page.next.reset();
    return page;
}

void answer_from_store(const Call& call, std::function<Reply(Store&)> make_reply) {
    call.session.is_blocked = true;
    call.world.effects.store_jobs.emplace_back(
        [connection = call.session.id, id = call.id, make_reply = std::move(make_reply)](Store& store) {
            return answer(connection, id, make_reply(store));
        });
}

}  // namespace

MaybeError handle(const Call& call, const AskStandings& request) {
    const LiveTournament* live = call.world.find_tournament(Code::parse(request.code));
    if (live == nullptr) return no_such_tournament;
    call.reply(live->standings());
    return std::nullopt;
}

MaybeError handle(const Call& call, const AskRound& request) {
    const LiveTournament* live = call.world.find_tournament(Code::parse(request.code));
    if (live == nullptr) return no_such_tournament;
    answer_from_store(call, [tournament = live->tournament.code(), round = request.round](Store& store) {
        const Names names = names_in(store, tournament);
        constexpr int numbers = TournamentGameRecord::numbers_per_round;
        Round reply{tournament, round, {}};
        for (const TournamentGameRecord& game :
             store.find_tournament_games(tournament, round * numbers, (round + 1) * numbers, numbers))
            reply.games.push_back(described(game, names));
        return reply;
    });
    return std::nullopt;
}

MaybeError handle(const Call& call, const AskExport& request) {
    const LiveTournament* live = call.world.find_tournament(Code::parse(request.code));
    if (auto refusal = check_host(call.world, live, request.key)) return refusal;
    if (request.what == Sheet::games) {
        answer_from_store(call, [tournament = live->tournament.code(), request](Store& store) {
            return export_games(store, tournament, request);
        });
        return std::nullopt;
    }
    Export page{sheet_heading(Sheet::standings, request.format)};
    for (const Standing& row : live->standings().table) page.text += sheet_row(row, request.format);
    call.reply(page);
    return std::nullopt;
}

void send_progress(World& world, const LiveTournament& live, std::optional<int> only_to) {
    std::optional<Standings> standings;
    for (const auto& [entrant, presence] : live.attendance.present()) {
        const bool is_meant =
            only_to ? entrant == *only_to : world.sessions.at(presence.connection).room == nullptr;
        if (!presence.wants_progress || !is_meant) continue;
        if (!standings) standings = live.standings();
        const auto row = std::ranges::find(standings->table, entrant, &Standing::entrant);
        world.send(presence.connection, live.progress(standings->summary, *row));
    }
}

std::optional<Time> publish(World& world, LiveTournament& live) {
    if (!live.has_news) return std::nullopt;
    // A feed grows with the tournament, so a larger one comes less often.
    const Time due = live.published_at + Millis{200 + 2 * std::ssize(live.tournament.entrants())};
    if (world.now < due) return due;
    live.has_news = false;
    live.published_at = world.now;
    send_progress(world, live);
    if (live.watchers.empty()) return std::nullopt;
    const Line feed = line_of(live.feed());
    for (const ConnectionId watcher : live.watchers) world.effects.deliveries.push_back({watcher, feed});
    return std::nullopt;
}

}  // namespace nim::server
