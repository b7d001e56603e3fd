#pragma once

#include "server/net/accept/new_connection.hpp"
#include "server/net/accept/sniff.hpp"
#include "server/net/connection/connection_owner.hpp"

namespace nim::server {

class Log;

struct AcceptPolicy {
    std::size_t max_connections = 0;
    bool requires_tls = false;
    Access access;
};

/// Finds out what a new connection on the game port speaks, and passes it on.
class TransportRouter {
public:
    using ServeHttp = std::function<awaitable<void>(NewConnection)>;

    TransportRouter(ConnectionOwner& owner, ServeHttp serve_http, AcceptPolicy policy, Log& log)
        : owner_{owner}, serve_http_{std::move(serve_http)}, policy_{std::move(policy)}, log_{log} {}

    void use_certificate(std::shared_ptr<asio::ssl::context> context) { tls_ = std::move(context); }
    awaitable<void> receive(Tcp::socket socket);

private:
    /// `undecided` if the connection is of no further use.
    awaitable<Transport> unwrap(NewConnection& incoming);
    awaitable<Transport> take_proxy_header(NewConnection& incoming) const;
    [[nodiscard]] std::optional<Rejection> judge(const NewConnection& incoming, Transport transport) const;
    awaitable<bool> shake_hands(NewConnection& incoming, const TimeLimit& limit);

    ConnectionOwner& owner_;
    ServeHttp serve_http_;
    AcceptPolicy policy_;
    Log& log_;
    std::shared_ptr<asio::ssl::context> tls_;
    std::size_t arriving_ = 0;
};

}  // namespace nim::server
