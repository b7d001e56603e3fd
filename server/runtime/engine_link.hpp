// All that passes between the table of connections and the engine. It is only ids, bytes and errors, so the
// two could as well be in different processes.
#pragma once

#include <span>

#include "server/engine/delivery.hpp"

namespace nim::server {

/// Toward the engine.
class EngineInputs {
public:
    virtual ~EngineInputs() = default;

    /// `age` is how long it has been open already.
    virtual void connected(ConnectionId connection, std::string address, Millis age) = 0;
    [[nodiscard]] virtual Flow request(ConnectionId connection, std::string_view undecoded) = 0;
    /// With a `fault`, which only the transport could see, that is the connection's last message.
    virtual void closed(ConnectionId connection, const MaybeError& fault) = 0;
};

/// Toward the connections. Any of these may be called from inside an input.
class EngineOutputs {
public:
    virtual ~EngineOutputs() = default;

    /// Announces what `deliver` will bring once it is durable, so that a connection reads no faster than it
    /// is answered.
    virtual void reserve(std::span<const Delivery> deliveries) = 0;
    virtual void deliver(std::vector<Delivery> deliveries) = 0;
    /// Ends a `Flow::wait`.
    virtual void unblock(ConnectionId connection) = 0;
    /// Stops or resumes the reading of all requests.
    virtual void pause(bool is_paused) = 0;
};

}  // namespace nim::server
