// Who a client is, and where players can find the server.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include <boost/asio/ip/address.hpp>
#include <boost/asio/ip/network_v6.hpp>

namespace nim::server {

using Address = boost::asio::ip::address;

/// Such as `10.0.0.0/8`, or one address.
class Network {
public:
    [[nodiscard]] static std::optional<Network> parse(const std::string& text);
    [[nodiscard]] bool contains(const Address& address) const;

private:
    explicit Network(const boost::asio::ip::network_v6& network) : network_{network.canonical()} {}

    /// An IPv4 network is kept in its IPv4-mapped form.
    boost::asio::ip::network_v6 network_;
};

/// The proxies that the operator has named. What anyone else says of a client's address is ignored.
struct TrustedProxies {
    std::vector<Network> networks;

    [[nodiscard]] bool contains(const Address& address) const;
    /// Follows `X-Forwarded-For` from the right, for as long as each hop is trusted.
    [[nodiscard]] Address client_of(Address peer, std::string_view forwarded_for) const;
};

/// The client named by a line of the PROXY protocol, version 1.
[[nodiscard]] std::optional<Address> parse_proxy_line(const std::string& line);

/// How limits and the log name a client. One IPv6 customer has a whole /64, so that counts as one address.
[[nodiscard]] std::string client_label(const Address& address);

/// This machine's addresses that others might reach: no loopback, no link-local, no container bridge.
[[nodiscard]] std::vector<Address> outward_addresses();

}  // namespace nim::server
