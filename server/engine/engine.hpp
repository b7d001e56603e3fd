#pragma once

#include <map>

#include "server/engine/config.hpp"
#include "server/engine/effects.hpp"

namespace nim::server {

/// Whether a connection's next request may be read now, or only once `Effects::unblocked` names it.
enum class Flow : std::uint8_t { go_on, wait };

struct Totals {
    std::uint64_t moves = 0;
    std::uint64_t games = 0;
    std::map<Reason, std::uint64_t> refusals;
};

struct Stats {
    std::size_t connections = 0;
    std::size_t rooms = 0;
    std::size_t solver_jobs = 0;
    /// Entries in every table that the engine holds for connections and rooms. 0 once everyone has gone.
    std::size_t entries = 0;
    Totals totals;
};

/// The whole server as a function: the time and one input go in, and `effects()` come out.
/// It has no socket, clock, disk or thread, so nothing can happen between a check and the change that follows
/// it.
class Engine {
public:
    /// `random` draws the secrets too.
    Engine(const EngineConfig& config, Random& random, Hasher hash);
    ~Engine();

    /// `address` names the client's network, for the guard against guessing codes.
    void connected(Time now, ConnectionId connection, std::string address, Time opened_at);
    [[nodiscard]] Flow received(Time now, ConnectionId connection, const protocol::DecodedRequest& request);
    void closed(Time now, ConnectionId connection);
    /// Closes a connection for a fault that only the transport can see.
    void expel(Time now, ConnectionId connection, const Error& error);
    void tick(Time now);
    void job_done(Time now, const Sequel& sequel);
    void shut_down(Time now);

    /// They gather until the caller takes them.
    [[nodiscard]] Effects& effects();
    /// When `tick` is next needed.
    [[nodiscard]] std::optional<Time> next_deadline() const;
    [[nodiscard]] Stats stats() const;
    [[nodiscard]] std::size_t connections() const;

private:
    std::unique_ptr<World> world_;
};

}  // namespace nim::server
