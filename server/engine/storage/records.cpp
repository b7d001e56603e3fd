#include "server/engine/storage/records.hpp"

#include <stdexcept>

namespace nim::server {

void apply(const MoveRecord& move, RoomRecord& room) {
    History& history = room.history;
    if (move.game != room.game || move.ply != std::ssize(history.moves)) return;
    history.moves.push_back(move.move);
    room.clocks[move.ply % 2 == 0 ? history.first : other(history.first)] = move.clock;
}

Game replay(const Rules& rules, const History& history) {
    Game game{rules, history.start, history.first};
    for (const Move& move : history.moves)
        if (game.play(game.turn(), move)) throw std::runtime_error{"a stored game holds an illegal move"};
    return game;
}

}  // namespace nim::server
