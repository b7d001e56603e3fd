#include "server/runtime/hub.hpp"

namespace nim::server {
namespace {

constexpr Millis tidy_pause = std::chrono::seconds{1};
/// Leaves most of the disk's time to the players while there is much to tidy.
constexpr Millis busy_tidy_pause{10};
constexpr Millis shutdown_timeout{300};
/// Writing to this many takes about half a millisecond.
constexpr std::size_t crowd_slice = 48;
/// In records.
constexpr std::size_t busy_turn = 64;
constexpr std::size_t ample_batch = 512;

Millis steady_now() {
    return std::chrono::floor<Millis>(std::chrono::steady_clock::now().time_since_epoch());
}

}  // namespace

Hub::Hub(asio::io_context& io, Engine& engine, Store& store, Log& log)
    : io_{io},
      engine_{engine},
      log_{log},
      clock_offset_{std::chrono::floor<Millis>(std::chrono::system_clock::now().time_since_epoch()) -
                    steady_now()},
      timer_{io},
      tidy_at_{now()},
      store_thread_{io, store, *this} {
    pump_soon();
}

Time Hub::now() const { return Time{steady_now() + clock_offset_}; }

std::string Hub::metrics() {
    return metrics_.render({engine_.stats(), gate_.records_waiting(), gate_.deliveries_held(), is_healthy_});
}

Connection* Hub::find(ConnectionId connection) const {
    const auto found = connections_.find(connection);
    return found == connections_.end() ? nullptr : found->second.get();
}

// Into the engine

void Hub::add(const std::shared_ptr<Connection>& connection, std::string address, Time opened_at,
              const MaybeError& refusal) {
    connections_.emplace(connection->id(), connection);
    log_.write({Severity::debug, "connection opened", {{"address", address}}});
    engine_.connected(now(), connection->id(), std::move(address), opened_at);
    if (refusal) engine_.expel(now(), connection->id(), *refusal);
    take_effects();
    connection->start();
}

Flow Hub::submit(ConnectionId connection, std::string_view request) {
    const Flow flow = engine_.received(now(), connection, protocol::decode_request(request));
    take_effects();
    return flow;
}

void Hub::expel(ConnectionId connection, const Error& error) {
    engine_.expel(now(), connection, error);
    take_effects();
}

void Hub::hang_up(ConnectionId connection) {
    engine_.closed(now(), connection);
    take_effects();
}

void Hub::remove(ConnectionId connection) {
    deadlines_.set(connection, std::nullopt);
    connections_.erase(connection);
    if (is_shutting_down_) pump_soon();
}

void Hub::shut_down() {
    is_shutting_down_ = true;
    engine_.shut_down(now());
    take_effects();
}

// Out of the engine

void Hub::take_effects() {
    Effects& effects = engine_.effects();
    for (const Delivery& delivery : effects.deliveries)
        if (Connection* connection = find(delivery.to)) connection->reserve(delivery);
    gate_.admit(effects);
    for (const ConnectionId id : std::exchange(effects.unblocked, {}))
        if (Connection* connection = find(id)) connection->unblock();
    for (SolverJob& job : std::exchange(effects.solver_jobs, {})) solve(std::move(job));
    for (LogEntry& entry : std::exchange(effects.log, {})) log_.write(std::move(entry));
    pump_soon();
}

void Hub::solve(SolverJob job) {
    asio::post(solver_thread_, [this, job = std::move(job)] {
        asio::post(io_, [this, sequel = job()] {
            engine_.job_done(now(), sequel);
            take_effects();
        });
    });
}

/// Posting lets every request that has already arrived join the same commit.
void Hub::pump_soon() {
    if (!std::exchange(is_pump_posted_, true)) asio::post(io_, [this] { pump(); });
}

void Hub::pump() {
    is_pump_posted_ = false;
    commit_or_gather();
    send(gate_.take_released());
    flush_some_of_the_crowd();
    if (is_shutting_down_) stop_when_quiet();
    arm_timer();
}

/// Asio takes 128 sockets' events in a turn. A turn that full leaves more waiting, which can share the flush.
void Hub::commit_or_gather() {
    const std::size_t waiting = gate_.records_waiting();
    const bool is_busy = waiting >= std::exchange(gathered_, waiting) + busy_turn;
    if (is_busy && waiting < ample_batch) return pump_soon();
    auto batch = gate_.start_batch();
    if (!batch) return;
    gathered_ = 0;
    store_thread_.write(std::move(*batch));
}

/// Queuing everything first lets several messages to one connection share a system call.
void Hub::send(std::vector<Delivery> deliveries) {
    std::vector<Connection*> receivers;
    receivers.reserve(deliveries.size());
    const std::string* last_line = nullptr;
    std::size_t copies = 0;
    for (Delivery& delivery : deliveries) {
        Connection* connection = find(delivery.to);
        if (connection == nullptr) continue;
        copies = delivery.line.get() == last_line ? copies + 1 : 1;
        last_line = delivery.line.get();
        connection->queue(std::move(delivery.line));
        if (copies <= crowd_slice)
            receivers.push_back(connection);
        else
            crowd_.add(delivery.to);
    }
    for (Connection* connection : receivers) connection->flush();
}

/// A message to thousands of watchers goes out in slices, and other rooms get their turn in between.
void Hub::flush_some_of_the_crowd() {
    for (std::size_t count = 0; count < crowd_slice && !crowd_.empty(); ++count)
        if (Connection* connection = find(crowd_.take())) connection->flush();
    if (!crowd_.empty()) pump_soon();
}

void Hub::stop_when_quiet() {
    if (!gate_.is_idle()) return;
    if (!stop_at_) stop_at_ = now() + shutdown_timeout;
    if (connections_.empty() || now() >= *stop_at_) io_.stop();
}

// The store

void Hub::batch_written(const std::vector<Sequel>& sequels,
                        std::optional<std::chrono::nanoseconds> commit_time) {
    if (commit_time) metrics_.observe_commit(*commit_time);
    if (!std::exchange(is_healthy_, true)) {
        log_.write({Severity::warning, "the store works again"});
        for (const auto& [id, connection] : connections_) connection->wake();
    }
    gate_.batch_done();
    for (const Sequel& sequel : sequels) engine_.job_done(now(), sequel);
    take_effects();
}

/// Memory is now ahead of the disk. The gate keeps that from everyone, and a restart forgets it.
void Hub::batch_failed(const std::string& cause, bool is_final) {
    if (std::exchange(is_healthy_, false))
        log_.write({Severity::error, "the store failed; trying again", {{"cause", cause}}});
    if (!is_final) return;
    log_.write({Severity::error, "the store failed; stopping", {{"cause", cause}}});
    io_.stop();
}

void Hub::tidied(bool has_more, const std::optional<std::string>& failure) {
    if (failure) log_.write({Severity::warning, "old games could not be removed", {{"cause", *failure}}});
    tidy_at_ = now() + (has_more ? busy_tidy_pause : tidy_pause);
    arm_timer();
}

// Time

void Hub::set_deadline(ConnectionId connection, std::optional<Millis> from_now) {
    deadlines_.set(connection, from_now ? std::optional{now() + *from_now} : std::nullopt);
    if (from_now) arm_timer();
}

/// The timer is only ever moved forward. Firing early costs one look at the deadlines, which is cheaper than
/// a system call for every deadline that changes.
void Hub::arm_timer() {
    const auto next =
        earlier(earlier(engine_.next_deadline(), deadlines_.next()), earlier(tidy_at_, stop_at_));
    if (!next || (timer_at_ && *timer_at_ <= *next)) return;
    timer_at_ = next;
    timer_.expires_at(asio::steady_timer::time_point{next->time_since_epoch() - clock_offset_});
    timer_.async_wait([this](error_code cancelled) {
        if (!cancelled) meet_deadlines();
    });
}

void Hub::meet_deadlines() {
    timer_at_.reset();
    while (const auto due = deadlines_.take_due(now()))
        if (const auto found = connections_.find(std::get<ConnectionId>(*due)); found != connections_.end())
            std::shared_ptr { found->second } -> meet_deadline();
    if (tidy_at_ && *tidy_at_ <= now()) {
        tidy_at_.reset();
        store_thread_.tidy(now());
    }
    engine_.tick(now());
    take_effects();
}

}  // namespace nim::server
