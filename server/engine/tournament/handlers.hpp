// The engine's steps for events. A handler changes the books and calls `stir`; all that follows is
// `advance`'s.
#pragma once

#include "server/engine/handlers.hpp"

namespace nim::server {

inline const Error no_such_event{Reason::no_such_room, "No tournament has that code."};
inline const Error no_more_events{Reason::server_full,
                                  "The server has no room for another tournament. Try again later."};

// directing.cpp: from round to round

/// Has the event brought up to date once the current handler has returned.
void stir(World& world, Hall& hall);
/// A room of an event has changed.
void notice_change(World& world, const Room& room, bool has_result);
/// No match may be open, and no game unjudged.
void finish_event(World& world, Hall& hall);
void open_hall(World& world, const StoredEvent& stored);
void evict_if_empty(World& world, Hall& hall);

// matches.cpp: a round's rooms

void open_match(World& world, Hall& hall, const Code& code, PerSeat<int> entrants);
/// Counts results, begins second games, forfeits for the absent, and closes what is over.
void run_matches(World& world, Hall& hall);
void decide_match(World& world, Hall& hall, int winner);
void close_matches(World& world, Hall& hall);
/// Seats an entrant who is connected, and tells them. The caller settles the room.
void show_to_seat(World& world, const Hall& hall, const Match& match, Seat seat);

// judging.cpp: mistakes

void judge(World& world, Hall& hall);

// entering.cpp: entrants and watchers

/// `pass` is empty unless the typed code had one.
Verdict enter_event(const Call& call, Hall& hall, const std::optional<Code>& pass, bool wants_progress);
Verdict resume_event(const Call& call, Hall& hall, const protocol::Resume& resume);
Verdict watch_event(const Call& call, Hall& hall);
/// Takes an entrant out for good. Before the start, no trace of them stays.
void withdraw(World& world, Hall& hall, int entrant, Part part);
/// Takes a connection out of its event. An entrant stays entered.
void step_out_of_event(World& world, Session& session);
void hear_from_entrant(World& world, const Session& session, const protocol::Request& request);

// hosting.cpp: the host's requests

Verdict handle(const Call& call, const protocol::Host& host);
Verdict handle(const Call& call, const protocol::Start& start);
Verdict handle(const Call& call, const protocol::Manage& manage);
[[nodiscard]] Verdict check_host(const World& world, const Hall* hall, const std::string& key);

// reporting.cpp: results

Verdict handle(const Call& call, const protocol::AskStandings& request);
Verdict handle(const Call& call, const protocol::AskRound& request);
Verdict handle(const Call& call, const protocol::AskExport& request);
/// Tells watchers and waiting entrants what is new, but not too often. Returns when it can next do so, if it
/// must.
[[nodiscard]] std::optional<Time> publish(World& world, Hall& hall);
void send_progress(World& world, const Hall& hall, std::optional<int> only_to = std::nullopt);

}  // namespace nim::server
