#pragma once

#include <chrono>

namespace nim::server {

/// How long the server waits for a peer. They are passed in so that a test need not wait as long.
struct Timeouts {
    /// For the first bytes, a PROXY header and the TLS handshake together.
    std::chrono::milliseconds handshake = std::chrono::seconds{10};
    /// The same when the server is full, and reads only so as to refuse in the right protocol.
    std::chrono::milliseconds handshake_when_full = std::chrono::seconds{1};
    /// For an HTTP request, and again for its response.
    std::chrono::milliseconds http = std::chrono::seconds{10};
    /// For a reader that is over its limit of unread messages to get back under it.
    std::chrono::milliseconds catch_up = std::chrono::seconds{1};
    /// For a write that makes no progress, once its connection is being closed.
    std::chrono::milliseconds write = std::chrono::minutes{1};
    /// For the peer to close its side, once the server has closed its own.
    std::chrono::milliseconds close = std::chrono::seconds{2};
    /// For the last messages to go out when the server stops.
    std::chrono::milliseconds shutdown{300};
};

}  // namespace nim::server
