#include "server/engine/tournament/game_export.hpp"

#include <nim/protocol/sheets.hpp>

#include "common/src/solver/mistakes.hpp"

namespace nim::server {
namespace {

using namespace protocol;

constexpr std::size_t bytes_per_export_page = std::size_t{32} * 1024;

PerSeat<std::optional<FirstMistake>> first_mistakes(const Game& game, const Solver& solver) {
    const Corrections corrections = find_mistakes(game, solver);
    PerSeat<std::optional<FirstMistake>> first;
    for (int ply = 0; ply < game.ply(); ++ply) {
        const auto index = static_cast<std::size_t>(ply);
        if (corrections[index] && !first[game.mover_at(ply)])
            first[game.mover_at(ply)] = FirstMistake{ply, game.moves()[index], *corrections[index]};
    }
    return first;
}

/// A game that the store has removed keeps its result, and lacks only its deal and moves.
EventGame with_moves(const ExportTask::Row& row, const Rules& rules, const std::optional<Solver>& solver) {
    EventGame described = row.game;
    if (!row.history) return described;
    const Game game = replay(rules, *row.history).value();
    described.start = game.start();
    auto& moves = described.moves.emplace();
    for (const Move& move : game.moves())
        moves.push_back({game.mover_at(static_cast<int>(moves.size())), move});
    if (solver) described.first_mistake = first_mistakes(game, *solver);
    return described;
}

}  // namespace

/// One solver, for the largest deal, serves all the games.
Answer run(const ExportTask& task) {
    const ExportQuery& query = task.query;
    const std::optional<Solver> solver = Solver::make(query.rules, largest_deal(query.rules));
    Export page{.text = query.after ? "" : sheet_heading(Sheet::games, query.format, query.separator)};
    for (const ExportTask::Row& row : task.rows) {
        if (page.text.size() >= bytes_per_export_page) return answer(query.asker, page);
        page.text += sheet_row(with_moves(row, query.rules, solver), query.format, query.separator);
        page.next = row.number;
    }
    if (!task.has_more) page.next.reset();
    return answer(query.asker, page);
}

}  // namespace nim::server
