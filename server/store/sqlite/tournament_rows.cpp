#include "server/store/sqlite/tournament_rows.hpp"

#include "server/store/packing.hpp"

namespace nim::server {
namespace {

std::vector<TournamentGameRecord> read_game_rows(Query& rows, const Code& tournament) {
    std::vector<TournamentGameRecord> games;
    while (rows.step()) {
        TournamentGameRecord& game =
            games.emplace_back(TournamentGameRecord{tournament,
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

void write_tournament(Database& database, const TournamentRecord& tournament) {
    database.run(
        "INSERT OR REPLACE INTO events (code, settings, key, status, paused, round, rounds, bye, idle_since) "
        "VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?)",
        tournament.code.view(), pack(tournament.settings), tournament.key, word_for(tournament.status),
        tournament.is_paused, tournament.round, tournament.rounds, tournament.bye,
        pack(tournament.idle_since));
}

std::optional<TournamentRecord> read_tournament(Database& database, const Code& code) {
    Query row = database.query(
        "SELECT settings, key, status, paused, round, rounds, bye, idle_since FROM events WHERE code = ?");
    if (!row.bind(code.view()).step()) return std::nullopt;
    return TournamentRecord{code,
                            unpack_tournament_settings(row.read_text()),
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
                 entrant.tournament.view(), entrant.number, word_for(entrant.status), entrant.name,
                 entrant.token, entrant.pass, entrant.wins, entrant.losses, entrant.mistakes, entrant.byes,
                 entrant.timeouts, pack(entrant.opponents), pack(entrant.room), number_of(entrant.seat),
                 entrant.match_wins);
}

std::vector<EntrantRecord> read_entrants(Database& database, const Code& tournament) {
    Query rows = database.query(R"(
        SELECT number, part, name, token, pass, wins, losses, mistakes, byes, timeouts, opponents, room, seat, match_wins
        FROM entrants WHERE event = ? ORDER BY number)");
    std::vector<EntrantRecord> entrants;
    for (rows.bind(tournament.view()); rows.step();) {
        entrants.push_back({tournament, rows.read_int(), unpack_word<EntrantStatus>(rows.read_text()),
                            rows.read_text(), unpack_hash(rows.read_blob()), unpack_hash(rows.read_blob()),
                            rows.read_int(), rows.read_int(), rows.read_int(), rows.read_int(),
                            rows.read_int(), unpack_numbers(rows.read_blob()), Code::parse(rows.read_text()),
                            unpack_seat(rows.read_number()), rows.read_int()});
        if (entrants.back().number != std::ssize(entrants)) throw_damaged("an event with an entrant missing");
    }
    return entrants;
}

void write_tournament_game(Database& database, const TournamentGameRecord& game) {
    const auto mistakes = [&](Seat seat) {
        return game.mistakes ? std::optional{(*game.mistakes)[seat]} : std::nullopt;
    };
    database.run(R"(
        INSERT OR REPLACE INTO event_games (event, number, room, game, entrant1, entrant2, winner, ending, mistakes1, mistakes2, judged)
        VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?))",
                 game.tournament.view(), game.number, game.room.view(), game.game, game.entrants.first,
                 game.entrants.second, number_of(game.result.winner), word_for(game.result.reason),
                 mistakes(Seat::first), mistakes(Seat::second), game.is_judged);
}

std::vector<TournamentGameRecord> read_tournament_games(Database& database, const Code& tournament, int after,
                                                        int before, int most) {
    Query rows = database.query(R"(
        SELECT number, room, game, entrant1, entrant2, winner, ending, mistakes1, mistakes2, judged
        FROM event_games WHERE event = ? AND number > ? AND number < ? ORDER BY number LIMIT ?)");
    return read_game_rows(rows.bind(tournament.view(), after, before, most), tournament);
}

std::vector<TournamentGameRecord> read_unjudged_games(Database& database, const Code& tournament) {
    Query rows = database.query(R"(
        SELECT number, room, game, entrant1, entrant2, winner, ending, mistakes1, mistakes2, judged
        FROM event_games INDEXED BY unjudged_games WHERE event = ? AND judged = 0 ORDER BY number)");
    return read_game_rows(rows.bind(tournament.view()), tournament);
}

}  // namespace nim::server
