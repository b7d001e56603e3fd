// What the engine asks to have stored.
#pragma once

#include <nim/game.hpp>

#include "server/engine/secrets.hpp"

namespace nim::server {

/// Who holds a seat, connected or not.
struct Occupant {
    std::string name;
    SecretHash token{};
    int wins = 0;
    bool again = false;
    bool left = false;

    bool operator==(const Occupant&) const = default;
};

/// The course of one game.
struct History {
    /// Empty before the deal.
    Piles start;
    Seat first = Seat::first;
    std::vector<Move> moves;

    bool operator==(const History&) const = default;
};

/// All of a room. It replaces the room's earlier records.
struct RoomRecord {
    Code code;
    protocol::RoomSettings settings;
    bool by_quick = false;
    PerSeat<std::optional<Occupant>> seats;
    int game = 1;
    History history;
    std::optional<protocol::Result> result;
    PerSeat<Millis> clocks;
    /// The run in which the clocks may go. In any other they stand until the players are back.
    RunId clock_run{};
    /// Empty while a player is connected.
    std::optional<Time> idle_since;

    bool operator==(const RoomRecord&) const = default;
};

/// One more move in a room's running game: far cheaper to store than the room.
struct MoveRecord {
    Code room;
    int game = 1;
    /// How many moves came before it.
    int ply = 0;
    Move move;
    /// What the mover's clock shows afterwards.
    Millis clock{};
};

struct FinishedGame {
    Code room;
    int game = 1;
    protocol::RoomSettings settings;
    PerSeat<std::string> names;
    History history;
    protocol::Result result;
    Time finished;

    bool operator==(const FinishedGame&) const = default;
};

using Record = std::variant<MoveRecord, RoomRecord, FinishedGame>;

/// Adds the move unless the room's record already has it, so a log of moves may be applied twice.
void apply(const MoveRecord& move, RoomRecord& room);

/// Throws if the history is not legal, which only damaged storage can cause.
[[nodiscard]] Game replay(const Rules& rules, const History& history);

}  // namespace nim::server
