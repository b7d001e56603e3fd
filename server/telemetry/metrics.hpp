#pragma once

#include <chrono>
#include <memory>

#include "server/engine/stats.hpp"

namespace nim::server {

/// The server at one instant.
struct Snapshot {
    Stats stats;
    std::size_t records_waiting = 0;
    std::size_t messages_held = 0;
    std::uint64_t store_failures = 0;
    bool is_healthy = true;
};

class Metrics {
public:
    Metrics();
    Metrics(const Metrics&) = delete;
    Metrics& operator=(const Metrics&) = delete;
    ~Metrics();

    void observe_commit(std::chrono::duration<double> time);
    /// In Prometheus's text format.
    [[nodiscard]] std::string render(const Snapshot& snapshot);

private:
    struct Families;
    std::unique_ptr<Families> families_;
};

}  // namespace nim::server
