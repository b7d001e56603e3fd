#include "server/store/sql/eraser.hpp"

#include <fmt/format.h>

#include "server/store/sql/remover.hpp"

namespace nim::server {
namespace {

constexpr int rows_closed_per_step = 100;
constexpr int rows_searched_per_step = 1000;

/// The statements for a table that holds names. The last two take a range of keys and the name.
struct NamedRows {
    NamedRows(std::string_view table, std::string_view key, std::string_view names, std::string_view change)
        : last_key{fmt::format(
              "SELECT max({1}) FROM (SELECT {1} FROM {0} WHERE {1} > ? ORDER BY {1} LIMIT {2}) AS step",
              table, key, rows_searched_per_step)},
          count{fmt::format("SELECT count(*) FROM {0} WHERE {1} > ?1 AND {1} <= ?2 AND ?3 IN ({2})", table,
                            key, names)},
          erase{fmt::format("UPDATE {0} SET {3} WHERE {1} > ?1 AND {1} <= ?2 AND ?3 IN ({2})", table, key,
                            names, change)} {}

    std::string last_key;
    std::string count;
    std::string erase;
};

/// False once the table is done.
template <class Key>
bool erase_in(Database& database, const NamedRows& rows, Erasure& erasure, Key& after) {
    Key last{};
    {
        Query row = database.query(rows.last_key.c_str());
        row.bind(after).step();
        if constexpr (std::same_as<Key, std::string>)
            last = row.read_text();
        else
            last = row.read_number().value_or(0);
    }
    if (last <= after) {
        after = {};
        return false;
    }
    const std::int64_t count = database.number(rows.count.c_str(), after, last, erasure.name);
    if (count > 0 && !erasure.is_dry_run) {
        Transaction transaction{database};
        database.send(rows.erase.c_str(), after, last, erasure.name, protocol::erased_name);
        transaction.commit();
        database.checkpoint();
    }
    erasure.count += count;
    after = last;
    return true;
}

bool clear_unused_space(Database& database, Erasure& erasure) {
    const auto next = erasure.is_dry_run ? std::nullopt : database.scrub(erasure.name, erasure.after_number);
    erasure.after_number = next.value_or(0);
    return next.has_value();
}

/// False once the stage is done.
bool erase_in_stage(Database& database, Erasure& erasure) {
    constexpr std::string_view either_seat =
        "name1 = CASE name1 WHEN ?3 THEN ?4 ELSE name1 END, name2 = CASE name2 WHEN ?3 THEN ?4 ELSE name2 "
        "END";
    static const NamedRows rooms{"rooms", "code", "name1, name2", either_seat};
    static const NamedRows entrants{"entrants", "event", "name", "name = ?4"};
    static const NamedRows students{"students", "event", "name", "name = ?4"};
    static const NamedRows games{"games", "id", "name1, name2", either_seat};
    switch (erasure.stage) {
        case Erasure::Stage::rooms: return erase_in(database, rooms, erasure, erasure.after_code);
        case Erasure::Stage::entrants: return erase_in(database, entrants, erasure, erasure.after_code);
        case Erasure::Stage::students: return erase_in(database, students, erasure, erasure.after_code);
        case Erasure::Stage::games: return erase_in(database, games, erasure, erasure.after_number);
        case Erasure::Stage::unused_space: return clear_unused_space(database, erasure);
        case Erasure::Stage::done: break;
    }
    return true;
}

int remove_room_and_games(Database& database, std::string_view room, int most) {
    const int games = database.run(
        "DELETE FROM games WHERE id IN (SELECT id FROM games WHERE room = ? LIMIT ?)", room, most);
    return games == most ? games : games + database.run("DELETE FROM rooms WHERE code = ?", room);
}

std::optional<std::string> a_room_of(Database& database, const Code& event) {
    Query row = database.query("SELECT code FROM rooms WHERE event = ? LIMIT 1");
    return row.bind(event.view()).step() ? std::optional{row.read_text()} : std::nullopt;
}

}  // namespace

bool remove_closed(Database& database, const Code& code) {
    Transaction transaction{database};
    int removed = database.run("DELETE FROM rooms WHERE code = ?", code.view());
    removed += database.run("DELETE FROM events WHERE code = ?", code.view());
    removed += remove_room_and_games(database, code.view(), rows_closed_per_step - removed);
    removed += remove_rows_of_event(database, code.view(), rows_closed_per_step - removed);
    while (removed < rows_closed_per_step) {
        const auto room = a_room_of(database, code);
        if (!room) break;
        removed += std::max(1, remove_room_and_games(database, *room, rows_closed_per_step - removed));
    }
    transaction.commit();
    return removed > 0;
}

void erase_name(Database& database, Erasure& erasure) {
    if (!erase_in_stage(database, erasure))
        erasure.stage = static_cast<Erasure::Stage>(static_cast<int>(erasure.stage) + 1);
}

}  // namespace nim::server
