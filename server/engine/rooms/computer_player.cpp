#include "server/engine/rooms/computer_player.hpp"

#include <nim/computer.hpp>
#include <nim/solver.hpp>

namespace nim::server {

MaybeError check_opponent(const protocol::RoomSettings& settings) {
    if (settings.opponent == Skill::perfect && !is_solvable(settings.rules, largest_deal(settings.rules)))
        return unsolved;
    return std::nullopt;
}

void start_computer_move(World& world, const Room& room) {
    if (room.turn() != Seat::second || !room.has_player()) return;
    const Game& game = *room.game();
    world.solve(room.code(), ComputerMoveTask{.room = room.code(),
                                              .answering = {.revision = room.revision()},
                                              .skill = *room.settings().opponent,
                                              .rules = game.rules(),
                                              .position = game.position(),
                                              .seed = world.random.next()});
}

ComputerMove run(const ComputerMoveTask& task) {
    SeededRandom random{task.seed};
    return {.room = task.room,
            .play = {.move = choose_move(task.skill, task.rules, task.position, random),
                     .answering = task.answering}};
}

}  // namespace nim::server
