#pragma once

#include "server/engine/types.hpp"
#include "server/net/addresses.hpp"
#include "server/net/stream.hpp"

namespace nim::server {

/// A connection that is not yet a player's.
struct NewConnection {
    Stream stream;
    Address peer;
    Time opened_at;
    /// Read from the stream, and not yet used.
    std::string received = {};
    /// Why it may not become a player's.
    MaybeError refusal = std::nullopt;
    /// Asio reports the end of the input once. A second read would wait for ever.
    bool has_input_ended = false;
};

}  // namespace nim::server
