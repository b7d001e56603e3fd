#include "server/runtime/engine_runner.hpp"

#include "server/engine/scheduling/deadlines.hpp"

namespace nim::server {
namespace {

constexpr Millis tidy_pause = std::chrono::seconds{1};
/// Leaves most of the disk's time to the players while there is much to tidy.
constexpr Millis busy_tidy_pause{10};
/// In records.
constexpr std::size_t busy_turn = 64;
constexpr std::size_t ample_batch = 512;

}  // namespace

EngineRunner::EngineRunner(Parts parts, const CommitRetries& retries)
    : io_{parts.io},
      engine_{parts.engine},
      outputs_{parts.outputs},
      log_{parts.log},
      on_stopped_{std::move(parts.on_stopped)},
      timer_{io_, [this] { meet_deadlines(); }},
      tidy_at_{steady_now()},
      store_thread_{io_, parts.store, *this, retries} {
    pump_soon();
}

std::string EngineRunner::metrics() {
    return metrics_.render({.stats = engine_.stats(),
                            .records_waiting = gate_.records_waiting(),
                            .messages_held = gate_.deliveries_held(),
                            .is_healthy = is_healthy_});
}

// Into the engine

void EngineRunner::connected(ConnectionId connection, std::string address, Millis age) {
    log_.write({Severity::debug, "connection opened", {{"address", address}}});
    engine_.connected(now(), connection, std::move(address), age);
    take_effects();
}

Flow EngineRunner::request(ConnectionId connection, std::string_view undecoded) {
    const Flow flow = engine_.received(now(), connection, protocol::decode_request(undecoded));
    take_effects();
    return flow;
}

void EngineRunner::closed(ConnectionId connection, const MaybeError& fault) {
    if (fault)
        engine_.expel(now(), connection, *fault);
    else
        engine_.closed(now(), connection);
    take_effects();
}

void EngineRunner::shut_down() {
    is_shutting_down_ = true;
    engine_.shut_down(now());
    take_effects();
}

void EngineRunner::meet_deadlines() {
    if (tidy_at_ && *tidy_at_ <= steady_now()) {
        tidy_at_.reset();
        store_thread_.tidy(now().wall);
    }
    engine_.tick(now());
    take_effects();
}

// Out of the engine

void EngineRunner::take_effects() {
    Effects& effects = engine_.effects();
    outputs_.reserve(effects.deliveries);
    gate_.admit(effects);
    for (const ConnectionId connection : std::exchange(effects.unblocked, {})) outputs_.unblock(connection);
    for (SolverTask& task : std::exchange(effects.tasks, {})) solve(std::move(task));
    for (LogEntry& entry : std::exchange(effects.log, {})) log_.write(std::move(entry));
    pump_soon();
}

void EngineRunner::solve(SolverTask task) {
    asio::post(solver_thread_, [this, task = std::move(task)] {
        asio::post(io_, [this, lane = lane_of(task), result = run_task(task)] {
            engine_.task_done(now(), lane, result);
            take_effects();
        });
    });
}

/// Posting lets every request that has already arrived join the same commit.
void EngineRunner::pump_soon() {
    if (!std::exchange(is_pump_posted_, true)) asio::post(io_, [this] { pump(); });
}

void EngineRunner::pump() {
    is_pump_posted_ = false;
    commit_or_gather();
    outputs_.deliver(gate_.take_released());
    if (is_shutting_down_ && gate_.is_idle()) stop();
    timer_.wake_by(earlier(engine_.next_deadline(), tidy_at_));
}

/// Asio handles at most 128 sockets in one turn of its loop. If this turn brought many records, more requests
/// are probably waiting, so the commit is put off for a turn to include them.
void EngineRunner::commit_or_gather() {
    const std::size_t waiting = gate_.records_waiting();
    const bool is_busy = waiting >= std::exchange(gathered_, waiting) + busy_turn;
    if (is_busy && waiting < ample_batch) return pump_soon();
    auto batch = gate_.start_batch();
    if (!batch) return;
    gathered_ = 0;
    store_thread_.write(std::move(*batch));
}

void EngineRunner::stop() {
    if (on_stopped_) std::exchange(on_stopped_, nullptr)();
}

// From the store's thread

void EngineRunner::batch_committed(std::optional<std::chrono::nanoseconds> commit_time) {
    if (commit_time) metrics_.observe_commit(*commit_time);
    if (!std::exchange(is_healthy_, true)) {
        log_.write({Severity::warning, "the store works again"});
        outputs_.pause(false);
    }
    gate_.batch_done();
    pump_soon();
}

/// Memory is now ahead of the disk. The gate keeps that from everyone, and a restart forgets it.
void EngineRunner::commit_failed(const std::string& cause, bool is_final) {
    if (std::exchange(is_healthy_, false)) {
        log_.write({Severity::error, "the store failed; trying again", {{"cause", cause}}});
        outputs_.pause(true);
    }
    if (!is_final) return;
    log_.write({Severity::error, "the store failed; stopping", {{"cause", cause}}});
    stop();
}

void EngineRunner::query_done(const JobResult& result) {
    engine_.query_done(now(), result);
    take_effects();
}

void EngineRunner::tidied(bool has_more, const std::optional<std::string>& failure) {
    if (failure) log_.write({Severity::warning, "old games could not be removed", {{"cause", *failure}}});
    tidy_at_ = steady_now() + (has_more ? busy_tidy_pause : tidy_pause);
    pump_soon();
}

}  // namespace nim::server
