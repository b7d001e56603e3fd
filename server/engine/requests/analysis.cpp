#include <nim/computer.hpp>
#include <nim/lesson.hpp>
#include <nim/solver.hpp>

#include "server/engine/handlers.hpp"

namespace nim::server {
namespace {

using namespace protocol;

constexpr std::size_t max_hint_moves = 100;
constexpr int review_page_size = 500;

const Error unsolved{Reason::unsolved,
                     "This game is too large to solve exactly. Fewer or smaller piles would do."};

Reply hint_for(const RoomSettings& settings, const Position& position, int game, int ply) {
    const auto solver = Solver::make(settings.rules, position.piles);
    if (!solver) return unsolved;
    Hint hint{solver->is_won(position), solver->winning_moves(position), game, ply};
    hint.moves.resize(std::min(hint.moves.size(), max_hint_moves));
    if (settings.mode == Mode::beginner) hint.lesson = lesson_for(settings.rules, position);
    return hint;
}

Reply review_of(const FinishedGame& finished, int after, int games) {
    const Game game = replay(finished.settings.rules, finished.history);
    const auto corrections = find_mistakes(game);
    if (!corrections) return unsolved;
    Review review{finished.room,  finished.game, games,        game.rules(),   finished.settings.mode,
                  finished.names, game.start(),  game.first(), finished.result};
    const int end = std::min(game.ply() - review_page_size, after) + review_page_size;
    for (int ply = after; ply < end; ++ply) {
        const auto index = static_cast<std::size_t>(ply);
        const auto& better = (*corrections)[index];
        review.moves.push_back({game.mover_at(ply), game.moves()[index], better.has_value(), better});
    }
    if (end < game.ply()) review.next = end;
    return review;
}

}  // namespace

MaybeError check_opponent(const RoomSettings& settings) {
    if (settings.opponent == Skill::perfect && !is_solvable(settings.rules, largest_deal(settings.rules)))
        return unsolved;
    return std::nullopt;
}

void start_computer_move(World& world, const Room& room) {
    if (room.turn() != Seat::second || !room.has_player()) return;
    const Game& game = *room.game();
    const Skill skill = *room.settings().opponent;
    const Answering answering{room.code().text(), room.game_number(), game.ply()};
    auto job = [skill, answering, rules = game.rules(), position = game.position(),
                seed = world.random.next()]() -> Sequel {
        SeededRandom random{seed};
        return [play = Play{choose_move(skill, rules, position, random), answering}](World& later) {
            // The game may have moved on meanwhile, and the move is then refused like anyone's.
            if (Room* found = later.find_room(Code::parse(*play.answering.room)))
                std::ignore = make_move(later, *found, Seat::second, play);
        };
    };
    world.solve(room.code(), skill == Skill::random || !needs_search(game.rules()), std::move(job));
}

MaybeError handle(const Call& call, const AskHint& /*hint*/) {
    if (auto refusal = check_seated(call.session)) return refusal;
    const Room& room = *call.session.room;
    if (!room.settings().hints) return Error{Reason::not_allowed, "This room does not allow hints."};
    if (auto refusal = room.check_current({})) return refusal;
    if (room.turn() != call.session.seat)
        return Error{Reason::not_your_turn, "A hint is for the player on turn."};
    call.session.is_blocked = true;
    call.world.solve(
        call.session.id, !needs_search(room.settings().rules),
        [connection = call.session.id, id = call.id, settings = room.settings(),
         position = room.game()->position(), game = room.game_number(), ply = room.game()->ply()] {
            return answer(connection, id, hint_for(settings, position, game, ply));
        });
    return std::nullopt;
}

MaybeError handle(const Call& call, const AskReview& review) {
    const Room* room = call.world.find_room(Code::parse(review.code));
    if (room == nullptr) return no_such_room;
    const int games = room->game_number() - (room->result() ? 0 : 1);
    if (review.game > games) return Error{Reason::not_allowed, "Only a finished game can be reviewed."};
    call.session.is_blocked = true;
    call.world.effects.store_jobs.emplace_back([connection = call.session.id, id = call.id,
                                                code = room->code(), review, games](Store& store) -> Sequel {
        const auto finished = store.find_game(code, review.game);
        if (!finished)
            return answer(connection, id, Error{Reason::not_allowed, "That game is no longer kept."});
        SolverJob job = [=] {
            return answer(connection, id, review_of(*finished, review.after.value_or(0), games));
        };
        return [connection, job](World& world) {
            if (world.find_session(connection) != nullptr) world.solve(connection, /*is_quick=*/false, job);
        };
    });
    return std::nullopt;
}

}  // namespace nim::server
