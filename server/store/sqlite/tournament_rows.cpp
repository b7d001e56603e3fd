#include "server/store/sqlite/tournament_rows.hpp"

#include "server/store/packing.hpp"

namespace nim::server {
namespace {

std::vector<EventGameRecord> read_game_rows(Query& rows, const Code& event) {
    std::vector<EventGameRecord> games;
    while (rows.step()) {
        EventGameRecord& game = games.emplace_back(EventGameRecord{event,
                                                                   rows.read_int(),
                                                                   unpack_code(rows.read_text()),
                                                                   rows.read_int(),
                                                                   {rows.read_int(), rows.read_int()}});
        const Seat winner = unpack_seat(rows.read_number());
        game.result = {winner, other(winner), unpack_word<protocol::Ending>(rows.read_text())};
        const PerSeat<std::optional<std::int64_t>> mistakes{rows.read_optional_number(),
                                                            rows.read_optional_number()};
        if (mistakes.first && mistakes.second)
            game.mistakes = {static_cast<int>(*mistakes.first), static_cast<int>(*mistakes.second)};
        game.is_judged = rows.read_int() != 0;
    }
    return games;
}

}  // namespace

void write_event(Database& database, const EventRecord& event) {
    database.run(
        "INSERT OR REPLACE INTO events (code, settings, key, status, paused, round, rounds, bye, idle_since) "
        "VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?)",
        event.code.view(), pack(event.settings), event.key, word_for(event.status), event.is_paused,
        event.round, event.rounds, event.bye, pack(event.idle_since));
}

std::optional<EventRecord> read_event(Database& database, const Code& code) {
    Query row = database.query(
        "SELECT settings, key, status, paused, round, rounds, bye, idle_since FROM events WHERE code = ?");
    if (!row.bind(code.view()).step()) return std::nullopt;
    return EventRecord{code,
                       unpack_event_settings(row.read_text()),
                       unpack_hash(row.read_blob()),
                       unpack_word<protocol::EventStatus>(row.read_text()),
                       row.read_int() != 0,
                       row.read_int(),
                       row.read_int(),
                       row.read_int(),
                       unpack_time(row.read_optional_number())};
}

void write_entrant(Database& database, const EntrantRecord& entrant) {
    database.run(R"(
        INSERT OR REPLACE INTO entrants (event, number, part, name, token, pass, wins, losses, mistakes, byes, timeouts,
                                         opponents, room, seat, match_wins)
        VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?))",
                 entrant.event.view(), entrant.number, word_for(entrant.part), entrant.name, entrant.token,
                 entrant.pass, entrant.wins, entrant.losses, entrant.mistakes, entrant.byes, entrant.timeouts,
                 pack(entrant.opponents), pack(entrant.room), number_of(entrant.seat), entrant.match_wins);
}

std::vector<EntrantRecord> read_entrants(Database& database, const Code& event) {
    Query rows = database.query(R"(
        SELECT number, part, name, token, pass, wins, losses, mistakes, byes, timeouts, opponents, room, seat, match_wins
        FROM entrants WHERE event = ? ORDER BY number)");
    std::vector<EntrantRecord> entrants;
    for (rows.bind(event.view()); rows.step();) {
        entrants.push_back({event, rows.read_int(), unpack_word<Part>(rows.read_text()), rows.read_text(),
                            unpack_hash(rows.read_blob()), unpack_hash(rows.read_blob()), rows.read_int(),
                            rows.read_int(), rows.read_int(), rows.read_int(), rows.read_int(),
                            unpack_numbers(rows.read_blob()), Code::parse(rows.read_text()),
                            unpack_seat(rows.read_number()), rows.read_int()});
        if (entrants.back().number != std::ssize(entrants)) throw_damaged("an event with an entrant missing");
    }
    return entrants;
}

void write_event_game(Database& database, const EventGameRecord& game) {
    const auto mistakes = [&](Seat seat) {
        return game.mistakes ? std::optional{(*game.mistakes)[seat]} : std::nullopt;
    };
    database.run(R"(
        INSERT OR REPLACE INTO event_games (event, number, room, game, entrant1, entrant2, winner, ending, mistakes1, mistakes2, judged)
        VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?))",
                 game.event.view(), game.number, game.room.view(), game.game, game.entrants.first,
                 game.entrants.second, number_of(game.result.winner), word_for(game.result.reason),
                 mistakes(Seat::first), mistakes(Seat::second), game.is_judged);
}

std::vector<EventGameRecord> read_event_games(Database& database, const Code& event, int after, int before,
                                              int most) {
    Query rows = database.query(R"(
        SELECT number, room, game, entrant1, entrant2, winner, ending, mistakes1, mistakes2, judged
        FROM event_games WHERE event = ? AND number > ? AND number < ? ORDER BY number LIMIT ?)");
    return read_game_rows(rows.bind(event.view(), after, before, most), event);
}

std::vector<EventGameRecord> read_unjudged_games(Database& database, const Code& event) {
    Query rows = database.query(R"(
        SELECT number, room, game, entrant1, entrant2, winner, ending, mistakes1, mistakes2, judged
        FROM event_games INDEXED BY unjudged_games WHERE event = ? AND judged = 0 ORDER BY number)");
    return read_game_rows(rows.bind(event.view()), event);
}

}  // namespace nim::server
