#include "server/store/sqlite/tidying.hpp"

#include "server/store/packing.hpp"
#include "server/store/sqlite/room_rows.hpp"

namespace nim::server {
namespace {

constexpr int rows_per_step = 200;
constexpr Millis keep_invitations = std::chrono::days{1};

bool remove_games(Database& database, WallTime before) {
    return database.run(
               "DELETE FROM games WHERE id IN (SELECT id FROM games ORDER BY id LIMIT ?) AND finished < ?",
               rows_per_step, pack(before)) > 0;
}

bool remove_rooms(Database& database, Phase phase, WallTime before) {
    return database.run(R"(DELETE FROM rooms WHERE rowid IN (
                               SELECT rowid FROM rooms WHERE phase = ? AND idle_since < ? ORDER BY idle_since LIMIT ?))",
                        static_cast<int>(phase), pack(before), rows_per_step) > 0;
}

/// A large tournament's games take several steps, and the rest of it goes in the last.
bool remove_tournament(Database& database, protocol::EventStatus status, WallTime before) {
    std::string code;
    if (Query oldest = database.query(
            "SELECT code FROM events WHERE status = ? AND idle_since < ? ORDER BY idle_since LIMIT 1");
        oldest.bind(word_for(status), pack(before)).step())
        code = oldest.read_text();
    if (code.empty()) return false;
    Transaction transaction{database};
    constexpr int games_per_step = 10 * rows_per_step;
    if (database.run("DELETE FROM event_games WHERE event = ?1 AND number IN (SELECT number FROM event_games "
                     "WHERE event = ?1 LIMIT ?2)",
                     code, games_per_step) < games_per_step) {
        database.run(
            "DELETE FROM rooms WHERE event = ?1 AND code IN (SELECT room FROM entrants WHERE event = ?1)",
            code);
        database.run("DELETE FROM entrants WHERE event = ?", code);
        database.run("DELETE FROM events WHERE code = ?", code);
    }
    transaction.commit();
    return true;
}

/// Up to a step's worth of small ones.
bool remove_tournaments(Database& database, protocol::EventStatus status, WallTime before) {
    constexpr int tournaments_per_step = 4;
    int removed = 0;
    while (removed < tournaments_per_step && remove_tournament(database, status, before)) ++removed;
    return removed > 0;
}

}  // namespace

bool remove_expired(Database& database, const Retention& retention, WallTime now) {
    const WallTime before = now - retention.keep;
    return remove_games(database, before) ||
           remove_rooms(database, Phase::never_started, now - keep_invitations) ||
           remove_rooms(database, Phase::between_games, before) ||
           remove_rooms(database, Phase::playing, before) ||
           remove_tournaments(database, protocol::EventStatus::open, now - keep_invitations) ||
           remove_tournaments(database, protocol::EventStatus::finished, before) ||
           remove_tournaments(database, protocol::EventStatus::running, before);
}

bool make_room(Database& database) {
    return remove_games(database, WallTime::max()) ||
           remove_rooms(database, Phase::between_games, WallTime::max()) ||
           remove_rooms(database, Phase::never_started, WallTime::max()) ||
           remove_tournaments(database, protocol::EventStatus::open, WallTime::max()) ||
           remove_tournaments(database, protocol::EventStatus::finished, WallTime::max());
}

std::int64_t bytes_in_use(Database& database) {
    return (database.number("PRAGMA page_count") - database.number("PRAGMA freelist_count")) *
           database.number("PRAGMA page_size");
}

}  // namespace nim::server
