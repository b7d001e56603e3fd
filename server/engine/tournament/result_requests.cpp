#include "server/engine/tournament/result_requests.hpp"

#include <algorithm>

#include <nim/protocol/sheets.hpp>

#include "server/engine/tournament/host_requests.hpp"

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

/// A game that the store has removed keeps its result, and lacks only its deal and moves.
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

Export export_games(const ExportQuery& query, Store& store) {
    const Names names = names_in(store, query.code);
    Export page{.text = query.after ? "" : sheet_heading(Sheet::games, query.format)};
    const auto games =
        store.find_tournament_games(query.code, query.after.value_or(0), INT32_MAX, games_per_export_page);
    for (const TournamentGameRecord& game : games) {
        page.text += sheet_row(with_moves(described(game, names), store), query.format);
        page.next = game.number;
        if (page.text.size() >= bytes_per_export_page) return page;
    }
    if (games.size() < games_per_export_page) page.next.reset();
    return page;
}

}  // namespace

Answer run(const ExportQuery& query, Store& store) { return answer(query.asker, export_games(query, store)); }

Answer run(const RoundQuery& query, Store& store) {
    constexpr int numbers = TournamentGameRecord::numbers_per_round;
    const Names names = names_in(store, query.code);
    Round round{.event = query.code, .round = query.round};
    for (const TournamentGameRecord& game :
         store.find_tournament_games(query.code, query.round * numbers, (query.round + 1) * numbers, numbers))
        round.games.push_back(described(game, names));
    return answer(query.asker, round);
}

MaybeError handle(const Call& call, const AskStandings& request) {
    const LiveTournament* live = call.world.find_tournament(Code::parse(request.code));
    if (live == nullptr) return no_such_tournament;
    call.reply(live->standings());
    return std::nullopt;
}

MaybeError handle(const Call& call, const AskRound& request) {
    const LiveTournament* live = call.world.find_tournament(Code::parse(request.code));
    if (live == nullptr) return no_such_tournament;
    call.world.effects.queries.emplace_back(
        RoundQuery{.asker = call.defer(), .code = live->code(), .round = request.round});
    return std::nullopt;
}

MaybeError handle(const Call& call, const AskExport& request) {
    const LiveTournament* live = call.world.find_tournament(Code::parse(request.code));
    if (auto refusal = check_host(call.world, live, request.key)) return refusal;
    if (request.what == Sheet::games) {
        call.world.effects.queries.emplace_back(ExportQuery{
            .asker = call.defer(), .code = live->code(), .format = request.format, .after = request.after});
        return std::nullopt;
    }
    Export page{sheet_heading(Sheet::standings, request.format)};
    for (const Standing& row : live->standings().table) page.text += sheet_row(row, request.format);
    call.reply(page);
    return std::nullopt;
}

}  // namespace nim::server
