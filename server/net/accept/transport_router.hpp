#pragma once

#include "server/http/site.hpp"
#include "server/net/accept/new_connection.hpp"
#include "server/net/accept/sniff.hpp"

namespace nim::server {

class Hub;
class Log;

struct DoorPolicy {
    std::size_t max_connections = 0;
    bool requires_tls = false;
    TrustedProxies proxies;
};

/// Finds out what a new connection on the game port speaks, and passes it on.
class Door {
public:
    Door(Hub& hub, const Site& site, DoorPolicy policy, Log& log)
        : hub_{hub}, site_{site}, policy_{std::move(policy)}, log_{log} {}

    void use_certificate(std::shared_ptr<asio::ssl::context> context) { tls_ = std::move(context); }
    awaitable<void> receive(Tcp::socket socket);

private:
    /// Nothing if the connection is of no further use.
    awaitable<std::optional<Transport>> unwrap(Arrival& arrival);
    awaitable<bool> shake_hands(Arrival& arrival);
    awaitable<Transport> listen_to(Arrival& arrival);
    [[nodiscard]] Millis patience_with(const Arrival& arrival) const;

    Hub& hub_;
    const Site& site_;
    DoorPolicy policy_;
    Log& log_;
    std::shared_ptr<asio::ssl::context> tls_;
    std::size_t arriving_ = 0;
};

}  // namespace nim::server
