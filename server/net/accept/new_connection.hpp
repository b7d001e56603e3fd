#pragma once

#include "server/engine/types.hpp"
#include "server/net/addresses.hpp"
#include "server/net/stream.hpp"

namespace nim::server {

/// A connection that is not yet a player's.
struct NewConnection {
    Stream stream;
    Address peer;
    std::chrono::steady_clock::time_point opened_at = std::chrono::steady_clock::now();
    /// Read from the stream, and not yet used.
    std::string received = {};
    /// Why it may not become a player's.
    MaybeError refusal = std::nullopt;
    /// The server is full, so this connection gets little time and no keep-alive.
    bool is_surplus = false;
    /// Asio reports the end of the input once. A second read would wait for ever.
    bool has_input_ended = false;

    [[nodiscard]] Millis age() const {
        return std::chrono::floor<Millis>(std::chrono::steady_clock::now() - opened_at);
    }
};

}  // namespace nim::server
