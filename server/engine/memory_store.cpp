#include "server/engine/memory_store.hpp"

#include <nim/overloaded.hpp>

namespace nim::server {
namespace {

template <class Map>
std::optional<typename Map::mapped_type> copy_from(const Map& map, const typename Map::key_type& key) {
    const auto found = map.find(key);
    return found == map.end() ? std::nullopt : std::optional{found->second};
}

}  // namespace

void MemoryStore::commit(std::span<const Record> records) {
    const Overloaded keep{
        [&](const MoveRecord& move) { apply(move, rooms_.at(move.room)); },
        [&](const RoomRecord& room) { rooms_[room.code] = room; },
        [&](const FinishedGame& game) { games_[{game.room, game.game}] = game; },
    };
    for (const Record& record : records) std::visit(keep, record);
}

std::optional<RoomRecord> MemoryStore::find_room(const Code& code) { return copy_from(rooms_, code); }

std::optional<FinishedGame> MemoryStore::find_game(const Code& room, int game) { return copy_from(games_, {room, game}); }

}  // namespace nim::server
