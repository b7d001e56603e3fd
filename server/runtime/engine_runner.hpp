#pragma once

#include "server/engine/engine.hpp"
#include "server/runtime/engine_link.hpp"
#include "server/runtime/store_thread.hpp"
#include "server/runtime/timer.hpp"
#include "server/telemetry/log.hpp"
#include "server/telemetry/metrics.hpp"

namespace nim::server {

/// Feeds the engine and carries out its effects. All of it runs on the one I/O thread, so nothing here is
/// locked.
class EngineRunner final : public EngineInputs, private StoreThread::Observer {
public:
    struct Parts {
        asio::io_context& io;
        Engine& engine;
        Store& store;
        EngineOutputs& outputs;
        Log& log;
        /// Called once: when `shut_down` has committed and delivered everything, or when the store has failed
        /// for good.
        std::function<void()> on_stopped;
    };

    explicit EngineRunner(Parts parts, const CommitRetries& retries = {});

    void connected(ConnectionId connection, std::string address, Millis age) override;
    [[nodiscard]] Flow request(ConnectionId connection, std::string_view undecoded) override;
    void closed(ConnectionId connection, const MaybeError& fault) override;
    /// Tells everyone, and commits.
    void shut_down();

    [[nodiscard]] bool is_healthy() const { return is_healthy_; }
    [[nodiscard]] std::string metrics();

private:
    void batch_committed(std::optional<std::chrono::nanoseconds> commit_time) override;
    void commit_failed(const std::string& cause, bool is_final) override;
    void query_done(const JobResult& result) override;
    void tidied(bool has_more, const std::optional<std::string>& failure) override;

    [[nodiscard]] static Now now() {
        return {.time = steady_now(), .wall = std::chrono::floor<Millis>(std::chrono::system_clock::now())};
    }
    void take_effects();
    void solve(SolverTask task);
    void pump_soon();
    void pump();
    void commit_or_gather();
    void meet_deadlines();
    void stop();

    asio::io_context& io_;
    Engine& engine_;
    EngineOutputs& outputs_;
    Log& log_;
    std::function<void()> on_stopped_;
    Metrics metrics_;
    CommitGate gate_;
    /// How many records were waiting a turn ago.
    std::size_t gathered_ = 0;

    Timer timer_;
    std::optional<Time> tidy_at_;

    bool is_pump_posted_ = false;
    bool is_healthy_ = true;
    bool is_shutting_down_ = false;

    // Last, so that they are joined before anything that they use is destroyed.
    StoreThread store_thread_;
    asio::thread_pool solver_thread_{1};
};

}  // namespace nim::server
