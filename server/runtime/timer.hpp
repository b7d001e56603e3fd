#pragma once

#include <functional>

#include "server/engine/types.hpp"
#include "server/net/asio.hpp"

namespace nim::server {

/// The steady clock, which nobody can set.
[[nodiscard]] Time steady_now();

/// One system timer for any number of deadlines. Its owner keeps them, and asks to be woken by the earliest.
class Timer {
public:
    Timer(asio::io_context& io, std::function<void()> on_time) : timer_{io}, on_time_{std::move(on_time)} {}

    /// Only ever moves the timer earlier. Firing too early costs one look at the deadlines, which is cheaper
    /// than a system call for every deadline that changes.
    void wake_by(std::optional<Time> time);

private:
    asio::steady_timer timer_;
    std::optional<Time> set_for_;
    std::function<void()> on_time_;
};

}  // namespace nim::server
