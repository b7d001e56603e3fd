#pragma once

#include "server/app/options.hpp"

namespace nim::server {

/// The parts of the server, wired together.
class Server {
public:
    /// Throws with the cause if it cannot start.
    Server(Options options, Log& log);
    Server(const Server&) = delete;
    Server& operator=(const Server&) = delete;
    ~Server();

    /// Runs until a signal, `stop` or a failing store ends it, and returns the exit status.
    [[nodiscard]] int run();
    /// From any thread.
    void stop();
    [[nodiscard]] std::uint16_t port() const;

private:
    class Parts;
    std::unique_ptr<Parts> parts_;
};

}  // namespace nim::server
