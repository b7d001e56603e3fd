#include "server/net/addresses.hpp"

#include <algorithm>

#include <boost/asio/ip/network_v4.hpp>

namespace nim::server {
namespace {

namespace ip = boost::asio::ip;

/// Some balancers add the client's port: `192.0.2.7:5000` or `[2001:db8::1]:5000`.
std::optional<Address> parse_hop(std::string hop) {
    std::erase_if(hop, [](char byte) { return byte == ' ' || byte == '\t'; });
    if (const auto address = parse_address(hop)) return address;
    const std::size_t colon = hop.find_last_not_of("0123456789");
    if (colon == std::string::npos || hop[colon] != ':') return std::nullopt;
    const auto address = parse_address(hop.substr(0, colon));
    return address && (address->is_v4() || hop.starts_with('[')) ? address : std::nullopt;
}

/// A socket that takes both families shows IPv4 clients in this form, so every address is compared in it.
ip::address_v6 as_v6(const Address& address) {
    return address.is_v6() ? address.to_v6() : ip::make_address_v6(ip::v4_mapped, address.to_v4());
}

constexpr unsigned short v6_bits = 128;
constexpr unsigned short v4_mapped_bits = 96;
constexpr unsigned short customer_bits = 64;

}  // namespace

std::optional<Address> parse_address(std::string_view text) {
    const bool is_bracketed = text.starts_with('[') && text.ends_with(']');
    boost::system::error_code error;
    const Address address = ip::make_address(is_bracketed ? text.substr(1, text.size() - 2) : text, error);
    return error || (is_bracketed && address.is_v4()) ? std::nullopt : std::optional{address};
}

std::optional<std::string> parse_host(const std::string& text) {
    if (parse_address(text)) return text.starts_with('[') ? text.substr(1, text.size() - 2) : text;
    return text.empty() || text.find_first_of(":[]/") != std::string::npos ? std::nullopt
                                                                           : std::optional{text};
}

std::optional<Network> Network::parse(const std::string& text) {
    if (const auto address = parse_address(text)) return Network{{as_v6(*address), v6_bits}};
    // Asio reads the prefix with atoi, which would let a long number wrap round.
    if (text.size() - text.find('/') > std::size("128")) return std::nullopt;
    boost::system::error_code error;
    const ip::network_v4 v4 = ip::make_network_v4(text, error);
    if (!error)
        return Network{
            {as_v6(v4.address()), static_cast<unsigned short>(v4_mapped_bits + v4.prefix_length())}};
    const ip::network_v6 v6 = ip::make_network_v6(text, error);
    return error ? std::nullopt : std::optional{Network{v6}};
}

bool Network::contains(const Address& address) const {
    return ip::network_v6{as_v6(address), network_.prefix_length()}.network().to_bytes() ==
           network_.address().to_bytes();
}

bool is_in_any(const std::vector<Network>& networks, const Address& address) {
    return std::ranges::any_of(networks, [&](const Network& network) { return network.contains(address); });
}

bool TrustedProxies::contains(const Address& address) const { return is_in_any(networks, address); }

std::optional<Address> TrustedProxies::client_of(Address peer, std::string_view forwarded_for) const {
    while (contains(peer) && !forwarded_for.empty()) {
        const std::size_t comma = forwarded_for.rfind(',');
        const auto address = parse_hop(std::string{forwarded_for.substr(comma + 1)});
        if (!address) return std::nullopt;
        peer = *address;
        forwarded_for = forwarded_for.substr(0, comma == std::string_view::npos ? 0 : comma);
    }
    return peer;
}

std::string address_text(const Address& address) {
    const ip::address_v6 v6 = as_v6(address);
    return v6.is_v4_mapped() ? ip::make_address_v4(ip::v4_mapped, v6).to_string() : v6.to_string();
}

std::string client_label(const Address& address) {
    const ip::address_v6 v6 = as_v6(address);
    if (v6.is_v4_mapped() || v6.is_loopback()) return address_text(address);
    return ip::network_v6{v6, customer_bits}.canonical().to_string();
}

}  // namespace nim::server
