#pragma once

#include "server/http/site.hpp"
#include "server/net/accept/new_connection.hpp"
#include "server/net/accept/sniff.hpp"

namespace nim::server {

class Hub;
class Log;

struct AcceptPolicy {
    std::size_t max_connections = 0;
    bool requires_tls = false;
    TrustedProxies proxies;
};

/// Finds out what a new connection on the game port speaks, and passes it on.
class TransportRouter {
public:
    TransportRouter(Hub& hub, const Site& site, AcceptPolicy policy, Log& log)
        : hub_{hub}, site_{site}, policy_{std::move(policy)}, log_{log} {}

    void use_certificate(std::shared_ptr<asio::ssl::context> context) { tls_ = std::move(context); }
    awaitable<void> receive(Tcp::socket socket);

private:
    /// Nothing if the connection is of no further use.
    awaitable<std::optional<Transport>> unwrap(NewConnection& incoming);
    awaitable<bool> shake_hands(NewConnection& incoming);
    awaitable<Transport> detect_transport(NewConnection& incoming);
    [[nodiscard]] Millis time_left_for(const NewConnection& incoming) const;

    Hub& hub_;
    const Site& site_;
    AcceptPolicy policy_;
    Log& log_;
    std::shared_ptr<asio::ssl::context> tls_;
    std::size_t arriving_ = 0;
};

}  // namespace nim::server
