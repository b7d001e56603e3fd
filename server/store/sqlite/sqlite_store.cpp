#include "server/store/sqlite/sqlite_store.hpp"

#include <nim/overloaded.hpp>

#include "server/store/packing.hpp"
#include "server/store/sqlite/format.hpp"
#include "server/store/sqlite/room_rows.hpp"
#include "server/store/sqlite/tournament_rows.hpp"

namespace nim::server {
namespace {

Database& made_ready(Database& database) {
    // In WAL mode only FULL makes a commit durable.
    database.execute(
        "PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL; PRAGMA journal_size_limit = 8388608");
    migrate(database);
    return database;
}

}  // namespace

SqliteStore::SqliteStore(Database& database, const Retention& retention, WallTime now)
    : database_{made_ready(database)}, retention_{retention}, log_{database_} {
    database_.run("UPDATE rooms SET idle_since = ? WHERE phase IN (0, 1, 2, 3) AND idle_since IS NULL",
                  pack(now));
    database_.run(
        "UPDATE events SET idle_since = ? WHERE status IN ('open', 'running', 'finished') AND idle_since IS "
        "NULL",
        pack(now));
}

void SqliteStore::commit(std::span<const Record> records) {
    std::unordered_map<Code, const RoomRecord*> newest;
    const Overloaded write{
        [](const MoveRecord& /*move*/) {},
        [](const InUse& /*use*/) {},
        [&](const RoomRecord& room) { newest[room.code] = &room; },
        [&](const FinishedGame& game) { write_game(database_, game); },
        [&](const TournamentRecord& tournament) { write_tournament(database_, tournament); },
        [&](const EntrantRecord& entrant) { write_entrant(database_, entrant); },
        [&](const TournamentGameRecord& game) { write_tournament_game(database_, game); },
    };
    Transaction transaction{database_};
    log_.append(records);
    for (const Record& record : records) std::visit(write, record);
    for (const auto& [code, room] : newest) write_room(database_, *room);
    transaction.commit();
    log_.remember(records);
}

bool SqliteStore::tidy(WallTime now) {
    return log_.fold_some(now) || remove_expired(database_, retention_, now) ||
           (bytes_in_use(database_) > retention_.max_bytes && make_room(database_));
}

std::optional<RoomRecord> SqliteStore::find_room(const Code& code) {
    auto room = read_room(database_, code);
    if (!room) return std::nullopt;
    log_.bring_up_to_date(*room);
    check_history(room->settings.rules, room->history);
    return room;
}

std::optional<FinishedGame> SqliteStore::find_game(const Code& room, int game) {
    return read_game(database_, room, game);
}

std::optional<StoredTournament> SqliteStore::find_tournament(const Code& code) {
    auto tournament = read_tournament(database_, code);
    if (!tournament) return std::nullopt;
    return assemble(std::move(*tournament), find_entrants(code), read_unjudged_games(database_, code));
}

std::vector<EntrantRecord> SqliteStore::find_entrants(const Code& tournament) {
    return read_entrants(database_, tournament);
}

std::vector<TournamentGameRecord> SqliteStore::find_tournament_games(const Code& tournament, int after,
                                                                     int before, int most) {
    return read_tournament_games(database_, tournament, after, before, most);
}

bool SqliteStore::is_taken(const Code& code) {
    return log_.mentions(code) || database_.number(R"(
        SELECT EXISTS (SELECT 1 FROM rooms WHERE code = ?1) OR EXISTS (SELECT 1 FROM games WHERE room = ?1)
            OR EXISTS (SELECT 1 FROM events WHERE code = ?1))",
                                                   code.view()) != 0;
}

/// Making room here too keeps the limit when rooms are made faster than `tidy` runs.
bool SqliteStore::is_full() {
    return bytes_in_use(database_) > retention_.max_bytes && !make_room(database_);
}

}  // namespace nim::server
