#include "server/engine/scheduling/solver_queue.hpp"

namespace nim::server {

void SolverQueue::add(const Owner& owner, SolverTask task) {
    const auto [place, is_new] = places_.try_emplace(owner);
    if (is_new) place->second = waiting_.emplace(waiting_.end(), owner, SolverTask{});
    place->second->second = std::move(task);
}

void SolverQueue::cancel(const Owner& owner) {
    if (const auto place = places_.extract(owner)) waiting_.erase(place.mapped());
}

std::optional<SolverTask> SolverQueue::start_next() {
    if (is_running_ || waiting_.empty()) return std::nullopt;
    auto [owner, task] = std::move(waiting_.front());
    cancel(owner);
    is_running_ = true;
    return std::move(task);
}

}  // namespace nim::server
