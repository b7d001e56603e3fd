#include <algorithm>
#include <tuple>

#include <nim/solver.hpp>

#include "mistakes.hpp"
#include "oracle.hpp"

namespace nim {

bool needs_search(const Rules& rules) {
    const bool has_theory = rules.take != Take::half && rules.take != Take::listed;
    return !has_theory && rules.last_stone != LastStone::wins && largest_deal(rules).size() > 1;
}

bool is_solvable(const Rules& rules, const Piles& piles) {
    return !needs_search(rules) || is_within_search_bound(rules, piles);
}

bool is_solvable(const Rules& rules) { return is_solvable(rules, largest_deal(rules)); }

std::optional<Solver> Solver::make(const Rules& rules, const Piles& start) {
    if (!is_solvable(rules, start)) return std::nullopt;
    return Solver{rules, needs_search(rules) ? search_from(rules, start) : formula_for(rules, start)};
}

bool Solver::is_won(const Position& position) const { return oracle_->is_won(position); }

std::vector<Move> Solver::winning_moves(const Position& position) const {
    std::vector<Move> moves = oracle_->candidates(position);
    std::erase_if(moves, [&](const Move& move) {
        return check_move(rules_, position, move) || is_won(after(position, move));
    });
    std::ranges::sort(moves, {}, [](const Move& move) {
        return std::tuple{move.also.has_value(), move.pile.number, move.count};
    });
    moves.erase(std::unique(moves.begin(), moves.end()), moves.end());
    return moves;
}

std::optional<Corrections> find_mistakes(const Game& game) {
    const auto solver = Solver::make(game.rules(), game.start());
    return solver ? std::optional{find_mistakes(game, *solver)} : std::nullopt;
}

Corrections find_mistakes(const Game& game, const Solver& solver) {
    Corrections corrections;
    Position position{game.start()};
    for (const Move& move : game.moves()) {
        Position next = after(position, move);
        auto& better = corrections.emplace_back();
        if (solver.is_won(position) && solver.is_won(next)) better = solver.winning_moves(position).front();
        position = std::move(next);
    }
    return corrections;
}

PerSeat<int> mistakes_per_seat(const Game& game, const Corrections& corrections) {
    PerSeat<int> mistakes;
    for (int ply = 0; ply < game.ply(); ++ply)
        if (corrections[static_cast<std::size_t>(ply)]) ++mistakes[game.mover_at(ply)];
    return mistakes;
}

}  // namespace nim
