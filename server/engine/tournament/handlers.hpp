// The engine's steps for tournaments. A handler changes the books and calls `schedule_update`; all that
// follows is `advance`'s.
#pragma once

#include "server/engine/handlers.hpp"

namespace nim::server {

inline const Error no_such_tournament{Reason::no_such_room, "No tournament has that code."};
inline const Error no_more_tournaments{Reason::server_full,
                                       "The server has no room for another tournament. Try again later."};

// directing.cpp: from round to round

/// Has the tournament brought up to date once the current handler has returned.
void schedule_update(World& world, LiveTournament& live);
/// A room of a tournament has changed.
void on_match_changed(World& world, const Room& room, bool has_result);
/// No match may be open, and no game unjudged.
void finish_tournament(World& world, LiveTournament& live);
void load_tournament(World& world, const StoredTournament& stored);
void evict_if_empty(World& world, LiveTournament& live);

// matches.cpp: a round's rooms

void open_match(World& world, LiveTournament& live, const Code& code, PerSeat<int> entrants);
/// Counts results, begins second games, forfeits for the absent, and closes what is over.
void run_matches(World& world, LiveTournament& live);
void decide_match(World& world, LiveTournament& live, int winner);
void close_matches(World& world, LiveTournament& live);
/// Seats an entrant who is connected, and tells them. The caller settles the room.
void seat_entrant(World& world, const LiveTournament& live, const Match& match, Seat seat);

// judging.cpp: mistakes

void count_mistakes(World& world, LiveTournament& live);

// entering.cpp: entrants and watchers

/// `pass` is empty unless the typed code had one.
MaybeError enter_tournament(const Call& call, LiveTournament& live, const std::optional<Code>& pass,
                            bool wants_progress);
MaybeError resume_tournament(const Call& call, LiveTournament& live, const protocol::Resume& resume);
MaybeError watch_tournament(const Call& call, LiveTournament& live);
/// Takes an entrant out for good. Before the start, no trace of them stays.
void withdraw(World& world, LiveTournament& live, int entrant, EntrantStatus status);
/// Takes a connection out of its tournament. An entrant stays entered.
void detach_from_tournament(World& world, Session& session);
void on_entrant_request(World& world, const Session& session, const protocol::Request& request);

// hosting.cpp: the host's requests

MaybeError handle(const Call& call, const protocol::Host& host);
MaybeError handle(const Call& call, const protocol::Start& start);
MaybeError handle(const Call& call, const protocol::Manage& manage);
[[nodiscard]] MaybeError check_host(const World& world, const LiveTournament* live, const std::string& key);

// reporting.cpp: results

MaybeError handle(const Call& call, const protocol::AskStandings& request);
MaybeError handle(const Call& call, const protocol::AskRound& request);
MaybeError handle(const Call& call, const protocol::AskExport& request);
/// Tells watchers and waiting entrants what is new, but not too often. Returns when it can next do so, if it
/// must.
[[nodiscard]] std::optional<Time> publish(World& world, LiveTournament& live);
void send_progress(World& world, const LiveTournament& live, std::optional<int> only_to = std::nullopt);

}  // namespace nim::server
