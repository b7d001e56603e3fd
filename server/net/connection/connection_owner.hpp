#pragma once

#include "server/engine/delivery.hpp"
#include "server/net/asio.hpp"
#include "server/net/timeouts.hpp"

namespace nim::server {

class Connection;

/// What a connection needs of the table that it is in.
class ConnectionOwner {
public:
    virtual ~ConnectionOwner() = default;

    [[nodiscard]] virtual Executor executor() const = 0;
    [[nodiscard]] virtual const Timeouts& timeouts() const = 0;
    [[nodiscard]] virtual std::size_t size() const = 0;
    /// While it is true, no connection reads a request.
    [[nodiscard]] virtual bool is_paused() const = 0;

    [[nodiscard]] virtual ConnectionId next_id() = 0;
    /// Starts the connection. With a `refusal`, that is all that it gets.
    virtual void add(const std::shared_ptr<Connection>& connection, std::string address, Millis age,
                     const MaybeError& refusal) = 0;
    [[nodiscard]] virtual Flow submit(ConnectionId connection, std::string_view request) = 0;
    virtual void expel(ConnectionId connection, const Error& error) = 0;
    /// It sends no more requests, but may still be writing.
    virtual void hang_up(ConnectionId connection) = 0;
    /// Its socket is closed.
    virtual void remove(ConnectionId connection) = 0;
    /// When to call `Connection::meet_deadline`; `nullopt` cancels it.
    virtual void set_deadline(ConnectionId connection, std::optional<Millis> from_now) = 0;
};

}  // namespace nim::server
