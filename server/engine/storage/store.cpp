#include "server/engine/storage/store.hpp"

namespace nim::server {

StoredEvent Store::assemble(EventRecord record, std::vector<EntrantRecord> entrants,
                            const std::vector<EventGameRecord>& unjudged) {
    StoredEvent event{std::move(record), std::move(entrants), {}, {}};
    for (const EntrantRecord& entrant : event.entrants) {
        if (event.record.status != protocol::EventStatus::running || !entrant.room ||
            entrant.seat != Seat::first)
            continue;
        if (auto room = find_room(*entrant.room);
            room && room->is_open_match && room->event == event.record.code)
            event.open_matches.push_back(std::move(*room));
    }
    for (const EventGameRecord& game : unjudged) {
        const auto finished = find_game(game.room, game.game);
        event.unjudged.push_back({game, finished ? finished->history : History{}});
    }
    return event;
}

}  // namespace nim::server
