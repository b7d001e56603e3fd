#include "server/net/interfaces.hpp"

#include <algorithm>

#include <ifaddrs.h>

namespace nim::server {
namespace {

namespace ip = boost::asio::ip;

bool faces_outward(const ifaddrs& interface) {
    const std::string_view name = interface.ifa_name;
    const auto is_named = [&](std::string_view prefix) { return name.starts_with(prefix); };
    const bool is_bridge =
        std::ranges::any_of(std::array{"docker", "br-", "virbr", "podman", "cni"}, is_named);
    return interface.ifa_addr != nullptr && (interface.ifa_flags & IFF_UP) != 0 &&
           (interface.ifa_flags & IFF_LOOPBACK) == 0 && !is_bridge;
}

std::optional<Address> routable_address(const sockaddr* address) {
    if (address->sa_family == AF_INET) {
        const ip::address_v4 v4{ntohl(reinterpret_cast<const sockaddr_in*>(address)->sin_addr.s_addr)};
        return Network::parse("169.254.0.0/16")->contains(v4) ? std::nullopt : std::optional<Address>{v4};
    }
    if (address->sa_family != AF_INET6) return std::nullopt;
    const ip::address_v6 v6{std::to_array(reinterpret_cast<const sockaddr_in6*>(address)->sin6_addr.s6_addr)};
    return v6.is_link_local() ? std::nullopt : std::optional<Address>{v6};
}

}  // namespace

std::vector<Address> outward_addresses() {
    ifaddrs* first = nullptr;
    if (::getifaddrs(&first) != 0) return {};
    std::vector<Address> addresses;
    for (const ifaddrs* interface = first; interface != nullptr; interface = interface->ifa_next)
        if (const auto address =
                faces_outward(*interface) ? routable_address(interface->ifa_addr) : std::nullopt)
            addresses.push_back(*address);
    ::freeifaddrs(first);
    std::ranges::sort(addresses);
    return addresses;
}

}  // namespace nim::server
