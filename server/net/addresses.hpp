// Who a client is.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include <boost/asio/ip/address.hpp>
#include <boost/asio/ip/network_v6.hpp>

namespace nim::server {

using Address = boost::asio::ip::address;

/// An IPv6 address may be in brackets, as in a URL.
[[nodiscard]] std::optional<Address> parse_address(std::string_view text);
/// A name or an address as a resolver takes it, without brackets. Nothing if it is empty or has a port.
[[nodiscard]] std::optional<std::string> parse_host(const std::string& text);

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

[[nodiscard]] bool is_in_any(const std::vector<Network>& networks, const Address& address);

/// The proxies that the operator has named. What anyone else says of a client's address is ignored.
struct TrustedProxies {
    std::vector<Network> networks;

    [[nodiscard]] bool contains(const Address& address) const;
    /// Follows `X-Forwarded-For` from the right, for as long as each hop is trusted. Nothing if such a
    /// hop names something that is no address.
    [[nodiscard]] std::optional<Address> client_of(Address peer, std::string_view forwarded_for) const;
};

/// An IPv4-mapped address is shown as IPv4.
[[nodiscard]] std::string address_text(const Address& address);

/// How limits and the log name a client. One IPv6 customer has a whole /64, so that counts as one address.
[[nodiscard]] std::string client_label(const Address& address);

}  // namespace nim::server
