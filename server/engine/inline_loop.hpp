#pragma once

#include "server/engine/engine.hpp"

namespace nim::server {

/// Carries out the engine's effects on the caller's thread: for play at one keyboard, the tests and the
/// fuzzer.
class InlineLoop {
public:
    struct Output {
        std::vector<Delivery> deliveries;
        std::vector<ConnectionId> unblocked;
    };

    InlineLoop(Engine& engine, Store& store) : engine_{engine}, store_{store} {}

    /// Commits and runs jobs until the engine asks for no more. Call it after each input.
    [[nodiscard]] Output run(Now now);
    /// While it is paused, the solver's tasks wait.
    void pause_solver(bool is_paused) { is_solver_paused_ = is_paused; }

private:
    Engine& engine_;
    Store& store_;
    std::vector<SolverTask> tasks_;
    bool is_solver_paused_ = false;
};

}  // namespace nim::server
