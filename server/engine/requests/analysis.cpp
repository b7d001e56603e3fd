#include "server/engine/requests/analysis.hpp"

#include <nim/lesson.hpp>
#include <nim/solver.hpp>

#include "server/engine/rooms/computer_player.hpp"

namespace nim::server {
namespace {

using namespace protocol;

constexpr std::size_t max_hint_moves = 100;
constexpr int review_page_size = 500;

}  // namespace

MaybeError handle(const Call& call, const AskHint& /*hint*/) {
    if (auto refusal = check_seated(call.session)) return refusal;
    const Room& room = *call.session.room;
    if (!room.settings().hints) return Error{Reason::not_allowed, "This room does not allow hints."};
    if (auto refusal = room.check_current({})) return refusal;
    if (room.turn() != call.session.seat)
        return Error{Reason::not_your_turn, "A hint is for the player on turn."};
    call.world.solve(call.session.id, HintTask{.asker = call.defer(),
                                               .rules = room.settings().rules,
                                               .mode = room.settings().mode,
                                               .position = room.game()->position(),
                                               .game = room.game_number(),
                                               .ply = room.game()->ply()});
    return std::nullopt;
}

JobResult run(const HintTask& task) {
    const auto solver = Solver::make(task.rules, task.position.piles);
    if (!solver) return Refused{.asker = task.asker, .error = unsolved};
    Hint hint{.winning = solver->is_won(task.position),
              .moves = solver->winning_moves(task.position),
              .game = task.game,
              .ply = task.ply};
    hint.moves.resize(std::min(hint.moves.size(), max_hint_moves));
    if (task.mode == Mode::beginner) hint.lesson = lesson_for(task.rules, task.position);
    return answer(task.asker, hint);
}

MaybeError handle(const Call& call, const AskReview& review) {
    const Room* room = call.world.find_room(Code::parse(review.code));
    if (room == nullptr) return no_such_room;
    const int games = room->game_number() - (room->result() ? 0 : 1);
    if (review.game > games) return Error{Reason::not_allowed, "Only a finished game can be reviewed."};
    call.world.effects.queries.emplace_back(ReviewQuery{.asker = call.defer(),
                                                        .code = room->code(),
                                                        .game = review.game,
                                                        .games = games,
                                                        .after = review.after.value_or(0)});
    return std::nullopt;
}

JobResult run(const ReviewQuery& query, Store& store) {
    auto game = store.find_game(query.code, query.game);
    if (!game)
        return Refused{.asker = query.asker, .error = {Reason::not_allowed, "That game is no longer kept."}};
    return ReviewTask{.query = query, .game = std::move(*game)};
}

void start_review(World& world, const ReviewTask& task) {
    const ConnectionId connection = task.query.asker.connection;
    if (world.find_session(connection) != nullptr) world.solve(connection, task);
}

JobResult run(const ReviewTask& task) {
    const auto& [query, finished] = task;
    const Game game = replay(finished.settings.rules, finished.history).value();
    const auto corrections = find_mistakes(game);
    if (!corrections) return Refused{.asker = query.asker, .error = unsolved};
    Review review{.room = finished.room,
                  .game = finished.game,
                  .games = query.games,
                  .rules = game.rules(),
                  .mode = finished.settings.mode,
                  .names = finished.names,
                  .start = game.start(),
                  .first = game.first(),
                  .result = finished.result};
    const int end = std::min(game.ply() - review_page_size, query.after) + review_page_size;
    for (int ply = query.after; ply < end; ++ply) {
        const auto index = static_cast<std::size_t>(ply);
        const auto& better = (*corrections)[index];
        review.moves.push_back({.seat = game.mover_at(ply),
                                .move = game.moves()[index],
                                .mistake = better.has_value(),
                                .better = better});
    }
    if (end < game.ply()) review.next = end;
    return answer(query.asker, review);
}

}  // namespace nim::server
