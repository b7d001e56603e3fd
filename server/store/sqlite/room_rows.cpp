#include "server/store/sqlite/room_rows.hpp"

#include "server/store/packing.hpp"

namespace nim::server {
namespace {

using protocol::Result;

Phase phase_of(const RoomRecord& room) {
    if (room.is_open_match) return Phase::open_match;
    if (room.history.start.empty()) return Phase::never_started;
    return room.result ? Phase::between_games : Phase::playing;
}

void bind_history(Query& query, const History& history, const std::optional<Result>& result) {
    query.bind(pack(history.start), number_of(history.first), pack(history.moves));
    if (result)
        query.bind(number_of(result->winner), word_for(result->reason));
    else
        query.bind(std::nullopt, std::nullopt);
}

History read_history(Query& row) {
    return {unpack_numbers(row.read_blob()), unpack_seat(row.read_number()), unpack_moves(row.read_blob())};
}

std::optional<Result> read_result(Query& row) {
    const auto number = row.read_optional_number();
    const std::string ending = row.read_text();
    if (!number) return std::nullopt;
    const Seat winner = unpack_seat(*number);
    return Result{winner, other(winner), unpack_word<protocol::Ending>(ending)};
}

/// An empty seat has an empty name.
std::optional<Occupant> read_occupant(Query& row) {
    Occupant occupant{row.read_text(), unpack_hash(row.read_blob()), row.read_int(), row.read_int() != 0,
                      row.read_int() != 0};
    return occupant.name.empty() ? std::nullopt : std::optional{std::move(occupant)};
}

}  // namespace

void write_room(Database& database, const RoomRecord& room) {
    Query query = database.query(R"(
        INSERT INTO rooms (code, phase, idle_since, settings, by_quick, game, clock_run, start, first, moves, winner, ending,
                           name1, token1, wins1, again1, left1, clock1, name2, token2, wins2, again2, left2, clock2, event)
        VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)
        ON CONFLICT DO UPDATE
        SET (phase, idle_since, game, clock_run, start, first, moves, winner, ending,
             name1, token1, wins1, again1, left1, clock1, name2, token2, wins2, again2, left2, clock2)
          = (?2, ?3, ?6, ?7, ?8, ?9, ?10, ?11, ?12, ?13, ?14, ?15, ?16, ?17, ?18, ?19, ?20, ?21, ?22, ?23, ?24))");
    query.bind(room.code.view(), static_cast<int>(phase_of(room)), pack(room.idle_since), pack(room.settings),
               room.by_quick, room.game, static_cast<std::int64_t>(room.clock_run));
    bind_history(query, room.history, room.result);
    for (const Seat seat : both_seats) {
        const Occupant occupant = room.seats[seat].value_or(Occupant{});
        query.bind(occupant.name, occupant.token, occupant.wins, occupant.again, occupant.left,
                   room.clocks[seat].count());
    }
    query.bind(pack(room.tournament)).step();
}

std::optional<RoomRecord> read_room(Database& database, const Code& code) {
    Query row = database.query(R"(
        SELECT idle_since, settings, by_quick, game, clock_run, start, first, moves, winner, ending,
               name1, token1, wins1, again1, left1, clock1, name2, token2, wins2, again2, left2, clock2, event, phase
        FROM rooms WHERE code = ?)");
    if (!row.bind(code.view()).step()) return std::nullopt;
    RoomRecord room{code};
    room.idle_since = unpack_time(row.read_optional_number());
    room.settings = unpack_settings(row.read_text());
    room.by_quick = row.read_int() != 0;
    room.game = row.read_int();
    room.clock_run = RunId{row.read_number()};
    room.history = read_history(row);
    room.result = read_result(row);
    for (const Seat seat : both_seats) {
        room.seats[seat] = read_occupant(row);
        room.clocks[seat] = Millis{row.read_number()};
    }
    room.tournament = Code::parse(row.read_text());
    room.is_open_match = row.read_int() == static_cast<int>(Phase::open_match);
    if (!room.seats.first || (phase_of(room) != Phase::never_started && !room.seats.second))
        throw_damaged("a game without players");
    return room;
}

void write_game(Database& database, const FinishedGame& game) {
    Query query = database.query(R"(
        INSERT OR REPLACE INTO games (room, game, finished, settings, name1, name2, start, first, moves, winner, ending)
        VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?))");
    query.bind(game.room.view(), game.game, pack(game.finished), pack(game.settings), game.names.first,
               game.names.second);
    bind_history(query, game.history, game.result);
    query.step();
}

std::optional<FinishedGame> read_game(Database& database, const Code& room, int game) {
    Query row = database.query(R"(
        SELECT settings, name1, name2, start, first, moves, winner, ending, finished FROM games WHERE room = ? AND game = ?)");
    if (!row.bind(room.view(), game).step()) return std::nullopt;
    FinishedGame finished{room,
                          game,
                          unpack_settings(row.read_text()),
                          {row.read_text(), row.read_text()},
                          read_history(row),
                          read_result(row).value(),
                          WallTime{Millis{row.read_number()}}};
    check_history(finished.settings.rules, finished.history);
    return finished;
}

void check_history(const Rules& rules, const History& history) {
    if (history.start.empty() && history.moves.empty()) return;
    if (!replay(rules, history)) throw_damaged("a game that cannot have been played");
}

}  // namespace nim::server
