#pragma once

#include <list>
#include <unordered_map>

#include "server/engine/effects.hpp"

namespace nim::server {

/// The solver's work, first come first served. It holds one job for each owner, and loses it when the owner
/// goes, so nobody can pile work up.
class SolverQueue {
public:
    /// Replaces the owner's waiting job, which keeps its place.
    void add(const Owner& owner, SolverJob job);
    void cancel(const Owner& owner);

    /// Nothing while a job is running.
    [[nodiscard]] std::optional<SolverJob> start_next();
    void finish() { is_running_ = false; }
    [[nodiscard]] std::size_t size() const { return waiting_.size() + (is_running_ ? 1 : 0); }

private:
    using Waiting = std::list<std::pair<Owner, SolverJob>>;

    Waiting waiting_;
    std::unordered_map<Owner, Waiting::iterator> places_;
    bool is_running_ = false;
};

}  // namespace nim::server
