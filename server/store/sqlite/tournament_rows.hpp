// Events, their entrants and their results to and from their rows.
#pragma once

#include "server/engine/storage/store.hpp"
#include "server/store/sqlite/database.hpp"

namespace nim::server {

void write_event(Database& database, const EventRecord& event);
void write_entrant(Database& database, const EntrantRecord& entrant);
void write_event_game(Database& database, const EventGameRecord& game);

[[nodiscard]] std::optional<EventRecord> read_event(Database& database, const Code& code);
[[nodiscard]] std::vector<EntrantRecord> read_entrants(Database& database, const Code& event);
[[nodiscard]] std::vector<EventGameRecord> read_event_games(Database& database, const Code& event, int after,
                                                            int before, int most);
[[nodiscard]] std::vector<EventGameRecord> read_unjudged_games(Database& database, const Code& event);

}  // namespace nim::server
