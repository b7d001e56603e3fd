#include "server/engine/requests/analysis.hpp"

#include <nim/solver.hpp>

#include "common/src/lesson/lesson.hpp"
#include "common/src/solver/mistakes.hpp"
#include "server/engine/rooms/computer_player.hpp"

namespace nim::server {
namespace {

using namespace protocol;

constexpr std::size_t max_hint_moves = 100;
constexpr int review_page_size = 500;
constexpr int games_per_page = 20;

MaybeError check_reviewable(World& world, const std::optional<Code>& code) {
    if (world.find_tournament(code) != nullptr)
        return Error{Reason::not_allowed,
                     "That is a tournament's code. Each of its matches has a room of its own to review."};
    return world.find_room(code) == nullptr ? MaybeError{no_such_room} : std::nullopt;
}

int finished_games(const Room& room) { return room.game_number() - (room.result() ? 0 : 1); }

}  // namespace

MaybeError handle(const Call& call, const AskHint& /*hint*/) {
    if (call.session.student != 0) return Error{Reason::not_allowed, "An assignment has no hints."};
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
                                               .ply = room.game()->ply(),
                                               .revision = room.revision()});
    return std::nullopt;
}

JobResult run(const HintTask& task) {
    const auto solver = Solver::make(task.rules, task.position.piles);
    if (!solver) return Refused{.asker = task.asker, .error = unsolved};
    Hint hint{.winning = solver->is_won(task.position),
              .moves = solver->winning_moves(task.position),
              .game = task.game,
              .ply = task.ply,
              .revision = task.revision};
    hint.moves.resize(std::min(hint.moves.size(), max_hint_moves));
    if (task.mode == Mode::beginner) hint.lesson = lesson_for(task.rules, task.position, *solver);
    return answer(task.asker, hint);
}

MaybeError handle(const Call& call, const AskReview& review) {
    if (auto refusal = check_reviewable(call.world, Code::parse(review.code))) return refusal;
    const Room* room = call.world.find_room(Code::parse(review.code));
    const int games = finished_games(*room);
    if (review.game > games) return Error{Reason::not_allowed, "Only a finished game can be reviewed."};
    call.world.effects.queries.emplace_back(ReviewQuery{.asker = call.defer(),
                                                        .code = room->code(),
                                                        .game = review.game,
                                                        .games = games,
                                                        .after = review.after.value_or(0),
                                                        .takes_unjudged = review.unjudged,
                                                        .is_name_hidden = room->is_name_hidden()});
    return std::nullopt;
}

JobResult run(const ReviewQuery& query, Store& store) {
    auto game = store.find_game(query.code, query.game);
    if (!game)
        return Refused{.asker = query.asker, .error = {Reason::not_allowed, "That game is no longer kept."}};
    for (const Seat seat : both_seats)
        if (query.is_name_hidden[seat]) game->names[seat] = removed_name;
    return ReviewTask{.query = query, .game = std::move(*game)};
}

JobResult run(const ReviewTask& task) {
    const auto& [query, finished] = task;
    const Game game = replay(finished.settings.rules, finished.history).value();
    const auto corrections = find_mistakes(game);
    if (!corrections && !query.takes_unjudged) return Refused{.asker = query.asker, .error = unsolved};
    Review review{.room = finished.room,
                  .game = finished.game,
                  .games = query.games,
                  .rules = game.rules(),
                  .mode = finished.settings.mode,
                  .names = finished.names,
                  .start = game.start(),
                  .first = game.first(),
                  .result = finished.result,
                  .judged = corrections.has_value()};
    const int end = std::min(game.ply() - review_page_size, query.after) + review_page_size;
    for (int ply = query.after; ply < end; ++ply) {
        const auto index = static_cast<std::size_t>(ply);
        const auto better = corrections ? (*corrections)[index] : std::nullopt;
        review.moves.push_back({.seat = game.mover_at(ply),
                                .move = game.moves()[index],
                                .mistake = better.has_value(),
                                .better = better});
    }
    if (end < game.ply()) review.next = end;
    return answer(query.asker, review);
}

MaybeError handle(const Call& call, const AskGames& request) {
    if (auto refusal = check_reviewable(call.world, Code::parse(request.code))) return refusal;
    const Room& room = *call.world.find_room(Code::parse(request.code));
    call.world.effects.queries.emplace_back(GameListQuery{.asker = call.defer(),
                                                          .code = room.code(),
                                                          .games = finished_games(room),
                                                          .after = request.after.value_or(0)});
    return std::nullopt;
}

/// Games that are no longer kept are left out.
GameListTask run(const GameListQuery& query, Store& store) {
    GameListTask task{.query = query};
    int number = query.after;
    while (number < query.games && number - query.after < games_per_page &&
           (task.games.empty() || !needs_large_search(task.games.back())))
        if (auto game = store.find_game(query.code, ++number)) task.games.push_back(std::move(*game));
    if (number < query.games) task.next = number;
    return task;
}

Answer run(const GameListTask& task) {
    GameList list{.room = task.query.code, .next = task.next};
    for (const FinishedGame& finished : task.games) {
        const Game game = replay(finished.settings.rules, finished.history).value();
        const auto corrections = find_mistakes(game);
        list.games.push_back(
            {.game = finished.game,
             .rules = game.rules(),
             .result = finished.result,
             .mistakes = corrections ? std::optional{mistakes_per_seat(game, *corrections)} : std::nullopt});
    }
    return answer(task.query.asker, list);
}

}  // namespace nim::server
