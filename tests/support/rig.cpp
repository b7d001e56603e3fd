#include "tests/support/rig.hpp"

namespace nim::test {

void Rig::Client::send_text(std::string_view text) {
    std::ignore = rig_.engine_->received(rig_.now_, id_, decode_request(text));
    rig_.carry_out_effects();
}

std::optional<std::string> Rig::Client::read_text() {
    if (inbox_.empty() && is_closed_) return std::nullopt;
    if (inbox_.empty()) throw std::runtime_error{"no message has come"};
    std::string line = std::move(inbox_.front());
    inbox_.pop_front();
    return line;
}

const State& Rig::Client::catch_up() {
    while (has_mail()) std::ignore = read();
    return state;
}

void Rig::Client::drop() {
    rig_.engine_->closed(rig_.now_, id_);
    rig_.carry_out_effects();
}

Rig::Rig(const server::EngineConfig& config, const server::Retention& retention)
    : config_{config}, retention_{retention} {
    restart();
}

Rig::Client& Rig::connect(const std::string& address) {
    const server::ConnectionId id{clients_.size()};
    Client& client = clients_.emplace_back(*this, id);
    engine_->connected(now_, id, address, now_);
    carry_out_effects();
    return client;
}

Rig::Client& Rig::greeted(const std::string& name, const std::string& address) {
    Client& client = connect(address);
    client.hello(name);
    return client;
}

void Rig::pass(server::Millis time) {
    const server::Time end = now_ + time;
    do {
        now_ = std::clamp(engine_->next_deadline().value_or(end), now_, end);
        if (engine_->next_deadline().value_or(server::Time::max()) <= now_) engine_->tick(now_);
        carry_out_effects();
    } while (now_ < end);
    while (store_->tidy(now_)) continue;
}

void Rig::restart(server::Millis downtime) {
    now_ += downtime;
    solver_jobs_.clear();
    store_.emplace(database_, retention_, now_);
    engine_.emplace(config_, random_, server::plain_hash);
}

void Rig::hold_solver(bool awaits_return) {
    is_solver_held_ = awaits_return;
    carry_out_effects();
}

void Rig::overtake(const std::function<void()>& ask, const std::function<void()>& meanwhile) {
    overtaken_jobs_.emplace();
    ask();
    const auto jobs = std::exchange(overtaken_jobs_, std::nullopt);
    meanwhile();
    for (const server::StoreJob& job : *jobs) engine_->job_done(now_, job(*store_));
    carry_out_effects();
}

void Rig::shut_down() {
    engine_->shut_down(now_);
    carry_out_effects();
}

void Rig::carry_out_effects() {
    for (bool has_run_jobs = true; has_run_jobs;) {
        server::Effects effects = std::exchange(engine_->effects(), {});
        if (overtaken_jobs_)
            std::ranges::copy(std::exchange(effects.store_jobs, {}), std::back_inserter(*overtaken_jobs_));
        if (!effects.records.empty()) store_->commit(effects.records);
        for (const server::Delivery& delivery : effects.deliveries) {
            Client& client = clients_.at(static_cast<std::size_t>(delivery.to));
            client.inbox_.push_back(*delivery.line);
            client.is_closed_ = delivery.then_close;
        }
        solver_jobs_.insert(solver_jobs_.end(), effects.solver_jobs.begin(), effects.solver_jobs.end());
        const auto solving =
            is_solver_held_ ? std::vector<server::SolverJob>{} : std::exchange(solver_jobs_, {});
        for (const server::StoreJob& job : effects.store_jobs) engine_->job_done(now_, job(*store_));
        for (const server::SolverJob& job : solving) engine_->job_done(now_, job());
        has_run_jobs = !effects.store_jobs.empty() || !solving.empty();
    }
}

}  // namespace nim::test
