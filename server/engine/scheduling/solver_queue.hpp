#pragma once

#include <list>
#include <unordered_map>

#include "server/engine/jobs.hpp"

namespace nim::server {

/// The solver's work, first come first served. It keeps one task for each owner, and drops it when the owner
/// goes, so nobody can pile work up.
class SolverQueue {
public:
    /// Replaces the owner's waiting task, which keeps its place.
    void add(const Owner& owner, SolverTask task);
    void cancel(const Owner& owner);

    /// `nullopt` while a task is running.
    [[nodiscard]] std::optional<SolverTask> start_next();
    void finish() { is_running_ = false; }
    [[nodiscard]] std::size_t size() const { return waiting_.size() + (is_running_ ? 1 : 0); }

private:
    using Waiting = std::list<std::pair<Owner, SolverTask>>;

    Waiting waiting_;
    std::unordered_map<Owner, Waiting::iterator> places_;
    bool is_running_ = false;
};

}  // namespace nim::server
