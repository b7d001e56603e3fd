#include "server/store/retention.hpp"

#include "server/store/packing.hpp"
#include "server/store/room_rows.hpp"

namespace nim::server {
namespace {

constexpr int rows_per_step = 200;
constexpr Millis keep_invitations = std::chrono::days{1};

bool remove_games(Database& database, Time before) {
    return database.run(
               "DELETE FROM games WHERE id IN (SELECT id FROM games ORDER BY id LIMIT ?) AND finished < ?",
               rows_per_step, pack(before)) > 0;
}

bool remove_rooms(Database& database, Phase phase, Time before) {
    return database.run(R"(DELETE FROM rooms WHERE rowid IN (
                               SELECT rowid FROM rooms WHERE phase = ? AND idle_since < ? ORDER BY idle_since LIMIT ?))",
                        static_cast<int>(phase), pack(before), rows_per_step) > 0;
}

}  // namespace

bool remove_expired(Database& database, const Retention& retention, Time now) {
    const Time before = now - retention.keep;
    return remove_games(database, before) ||
           remove_rooms(database, Phase::never_started, now - keep_invitations) ||
           remove_rooms(database, Phase::between_games, before) ||
           remove_rooms(database, Phase::playing, before);
}

bool make_room(Database& database) {
    return remove_games(database, Time::max()) || remove_rooms(database, Phase::between_games, Time::max()) ||
           remove_rooms(database, Phase::never_started, Time::max());
}

std::int64_t bytes_in_use(Database& database) {
    return (database.number("PRAGMA page_count") - database.number("PRAGMA freelist_count")) *
           database.number("PRAGMA page_size");
}

}  // namespace nim::server
