// Rooms and finished games to and from their rows.
#pragma once

#include "server/engine/storage/records.hpp"
#include "server/store/sqlite/database.hpp"

namespace nim::server {

/// Decides how long a room is kept once nobody is in it.
enum class Phase : std::uint8_t { never_started = 0, between_games = 1, playing = 2, open_match = 3 };

void write_room(Database& database, const RoomRecord& room);
void write_game(Database& database, const FinishedGame& game);

/// Without the moves that are still only in the log.
[[nodiscard]] std::optional<RoomRecord> read_room(Database& database, const Code& code);
[[nodiscard]] std::optional<FinishedGame> read_game(Database& database, const Code& room, int game);

/// Throws unless the game could have been played.
void check_history(const Rules& rules, const History& history);

}  // namespace nim::server
