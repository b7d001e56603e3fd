// Everything that the engine holds. Only the engine's own files include this.
#pragma once

#include <deque>

#include "server/engine/engine.hpp"
#include "server/engine/rooms/lobby.hpp"
#include "server/engine/scheduling/deadlines.hpp"
#include "server/engine/scheduling/guess_guard.hpp"
#include "server/engine/scheduling/solver_queue.hpp"
#include "server/engine/tournament/live_tournament.hpp"

namespace nim::server {

/// A request that waits for a code, for its room to be loaded, or for its turn with the guess guard.
struct PendingRequest {
    protocol::Request request;
    protocol::RequestId id;
    /// The guess guard holds a unit of budget for it.
    bool is_charged = false;
};

/// One connection.
struct Session {
    ConnectionId id;
    std::string address;
    /// Empty before hello.
    std::string name = {};
    Room* room = nullptr;
    /// Empty for a watcher.
    std::optional<Seat> seat = {};
    LiveTournament* tournament = nullptr;
    /// 0 for a watcher.
    int entrant = 0;
    /// Its last request has not been answered yet.
    bool is_blocked = false;
    int wrong_guesses = 0;
    std::unique_ptr<PendingRequest> pending = {};
};

/// A code that is being looked up in the store.
struct Load {
    std::vector<ConnectionId> waiting;
    /// A tournament has had the room in memory meanwhile.
    bool is_stale = false;
};

/// Called once there may be free codes, or it is known that the store is full.
using CodeWish = std::function<void(World&, bool is_store_full)>;

struct World {
    World(const EngineConfig& settings, Random& source, Hasher hasher);

    [[nodiscard]] RoomContext context() const { return {now, config.absence_timeout, run}; }
    [[nodiscard]] Session* find_session(ConnectionId connection);
    [[nodiscard]] Room* find_room(const std::optional<Code>& code);
    [[nodiscard]] LiveTournament* find_tournament(const std::optional<Code>& code);
    [[nodiscard]] bool has_in_memory(const Code& code) const {
        return rooms.contains(code) || tournaments.contains(code);
    }
    /// What counts toward the limit. A tournament is never refused the rooms for its next round.
    [[nodiscard]] std::size_t rooms_in_use() const { return rooms.size() - pinned_rooms; }
    /// `free_codes` must not be empty.
    [[nodiscard]] Code take_code();

    void send(ConnectionId to, const protocol::Reply& reply, const protocol::RequestId& id = std::nullopt);
    void refuse(ConnectionId to, const Error& error, const protocol::RequestId& id);
    void log(LogEntry line) { effects.log.push_back(std::move(line)); }
    /// Lets a blocked connection go on. It may have closed meanwhile.
    void unblock(ConnectionId connection);
    void run_sequels();
    /// Runs a quick job before the next input, and queues any other for the solver's thread.
    void solve(const Owner& owner, bool is_quick, SolverJob job);

    EngineConfig config;
    Random& random;
    Hasher hash;
    RunId run;
    Time now;
    bool is_shut_down = false;

    std::unordered_map<ConnectionId, Session> sessions;
    /// Only those with someone connected. The rest are in the store.
    std::unordered_map<Code, Room> rooms;
    std::unordered_map<Code, LiveTournament> tournaments;
    /// The open matches of those tournaments.
    std::size_t pinned_rooms = 0;
    Lobby lobby;
    Deadlines deadlines;
    GuessGuard guesses;
    SolverQueue solver;

    std::unordered_map<Code, Load> loading;
    /// Codes that the store has confirmed to be unused.
    std::vector<Code> free_codes;
    std::vector<CodeWish> wanting_codes;
    bool is_finding_codes = false;

    /// What follows from the current input, once its handler has returned.
    std::deque<Sequel> sequels;
    Effects effects;
    Totals totals;

private:
    void start_solver();
};

[[nodiscard]] Line line_of(const protocol::Reply& reply, const protocol::RequestId& id = std::nullopt);

}  // namespace nim::server
