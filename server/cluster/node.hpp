#pragma once

#include "server/cluster/elector.hpp"
#include "server/cluster/gateway.hpp"
#include "server/net/accept/listener.hpp"
#include "server/runtime/backend.hpp"

namespace nim::server {

/// One of the servers that share a database: always a gateway, and at times the leader too.
class Node final : public Backend {
public:
    struct Parts {
        asio::io_context& io;
        EngineOutputs& players;
        /// This node's own.
        std::size_t max_connections = 0;
        LeaderSettings leader;
        /// Empty for the address from which the database is reached.
        std::string peer_host;
        std::uint16_t peer_port = 0;
        OnStopped on_stopped;
    };

    /// Throws with the cause if the database is the wrong one.
    explicit Node(Parts parts);

    [[nodiscard]] EngineInputs& inputs() override { return gateway_; }
    [[nodiscard]] bool is_healthy() const override { return gateway_.is_healthy(); }
    [[nodiscard]] std::string metrics() override;
    void shut_down() override;

private:
    void follow(const Leadership& lease, const std::string& local_address);
    void listen_for_peers(const std::string& host);
    awaitable<void> pass_to_leader(Tcp::socket socket);
    void stopped(const std::optional<std::string>& cause) const;

    Parts parts_;
    Gateway gateway_;
    std::optional<Listener> peers_;
    Elector elector_;
};

}  // namespace nim::server
