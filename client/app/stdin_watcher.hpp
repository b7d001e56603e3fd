#pragma once

#include <array>
#include <functional>
#include <thread>

namespace nim::client {

/// Says when standard input can be read.
///
/// Asio could wait on it, but would make it non-blocking, for the parent shell too; and it cannot wait on a
/// file. So a thread does the waiting, and nothing else.
class StdinWatcher {
public:
    /// `on_ready` runs on that thread, once for each call of `arm`.
    explicit StdinWatcher(std::function<void()> on_ready);
    StdinWatcher(const StdinWatcher&) = delete;
    StdinWatcher& operator=(const StdinWatcher&) = delete;
    ~StdinWatcher();

    void arm();

private:
    void watch(const std::function<void()>& on_ready);

    /// A byte arms the thread, and closing the pipe ends it.
    std::array<int, 2> orders_{};
    std::thread thread_;
};

}  // namespace nim::client
