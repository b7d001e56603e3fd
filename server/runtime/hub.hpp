#pragma once

#include <boost/unordered/unordered_flat_map.hpp>

#include "server/engine/scheduling/deadlines.hpp"
#include "server/net/connection/connection.hpp"
#include "server/net/connection/flush_queue.hpp"
#include "server/runtime/store_thread.hpp"
#include "server/telemetry/log.hpp"
#include "server/telemetry/metrics.hpp"

namespace nim::server {

/// Feeds the engine and carries out its effects. All of it runs on the one I/O thread, so nothing here is
/// locked.
class Hub final : private StoreThread::Observer {
public:
    Hub(asio::io_context& io, Engine& engine, Store& store, Log& log);

    /// The wall clock at the start, moved on by a clock that nobody can set.
    [[nodiscard]] Time now() const;
    [[nodiscard]] asio::any_io_executor executor() const { return io_.get_executor(); }
    [[nodiscard]] bool is_healthy() const { return is_healthy_; }
    [[nodiscard]] std::size_t connections() const { return engine_.connections(); }
    [[nodiscard]] std::string metrics();

    // For connections

    [[nodiscard]] ConnectionId next_id() { return ConnectionId{++last_id_}; }
    /// With a `refusal`, that is all that the connection gets.
    void add(const std::shared_ptr<Connection>& connection, std::string address, Time opened_at,
             const MaybeError& refusal = std::nullopt);
    [[nodiscard]] Flow submit(ConnectionId connection, std::string_view request);
    void expel(ConnectionId connection, const Error& error);
    void hang_up(ConnectionId connection);
    void remove(ConnectionId connection);
    void set_deadline(ConnectionId connection, std::optional<Millis> from_now);

    /// Says goodbye to everyone, commits, and stops the `io_context`. A failed store stops it too, leaving it
    /// unhealthy.
    void shut_down();

private:
    void batch_written(const std::vector<Sequel>& sequels,
                       std::optional<std::chrono::nanoseconds> commit_time) override;
    void batch_failed(const std::string& cause, bool is_final) override;
    void tidied(bool has_more, const std::optional<std::string>& failure) override;

    [[nodiscard]] Connection* find(ConnectionId connection) const;
    void take_effects();
    void solve(SolverJob job);
    void pump_soon();
    void pump();
    void commit_or_gather();
    void send(std::vector<Delivery> deliveries);
    void flush_some_of_the_crowd();
    void arm_timer();
    void meet_deadlines();
    void stop_when_quiet();

    asio::io_context& io_;
    Engine& engine_;
    Log& log_;
    Metrics metrics_;
    CommitGate gate_;
    /// How many records were waiting a turn ago.
    std::size_t gathered_ = 0;
    boost::unordered_flat_map<ConnectionId, std::shared_ptr<Connection>> connections_;
    std::uint64_t last_id_ = 0;
    FlushQueue crowd_;

    /// Wall time minus steady time.
    Millis clock_offset_;
    /// The one timer, for the engine, every connection and the store.
    asio::steady_timer timer_;
    std::optional<Time> timer_at_;
    Deadlines deadlines_;
    std::optional<Time> tidy_at_;
    std::optional<Time> stop_at_;

    bool is_pump_posted_ = false;
    bool is_healthy_ = true;
    bool is_shutting_down_ = false;

    // Last, so that they are joined before anything that they use is destroyed.
    StoreThread store_thread_;
    asio::thread_pool solver_thread_{1};
};

}  // namespace nim::server
