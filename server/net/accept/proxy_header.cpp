#include "server/net/accept/proxy_header.hpp"

#include <algorithm>
#include <sstream>

namespace nim::server {
namespace {

using HeaderStatus = ProxyHeader::Status;

ProxyHeader parse_proxy_line(std::string_view bytes) {
    constexpr std::size_t max_length = 107;
    const std::size_t end = bytes.substr(0, max_length).find('\n');
    if (end == std::string_view::npos)
        return {bytes.size() < max_length ? HeaderStatus::incomplete : HeaderStatus::malformed};
    std::string keyword;
    std::string family;
    std::string source;
    std::istringstream{std::string{bytes.substr(0, end)}} >> keyword >> family >> source;
    if (family == "UNKNOWN") return {HeaderStatus::whole, end + 1};
    const auto client = family == "TCP4" || family == "TCP6" ? parse_address(source) : std::nullopt;
    return {client ? HeaderStatus::whole : HeaderStatus::malformed, end + 1, client};
}

/// The block holds the source's address, the destination's, their ports, and then optional fields.
template <class Family>
ProxyHeader with_source(std::string_view block, std::size_t header_length) {
    typename Family::bytes_type source{};
    if (block.size() < 2 * (source.size() + sizeof(std::uint16_t))) return {HeaderStatus::malformed};
    std::copy_n(block.begin(), source.size(), source.begin());
    return {HeaderStatus::whole, header_length, Family{source}};
}

/// After the opening come a byte for the version and command, one for the family, and two for the length.
ProxyHeader parse_binary_header(std::string_view bytes) {
    constexpr std::size_t fixed_length = 16;
    constexpr std::size_t max_length = std::size_t{16} * 1024;
    constexpr std::size_t local_command = 0x20;
    constexpr std::size_t proxy_command = 0x21;
    enum : std::uint8_t { unspecified, ipv4, ipv6, unix_socket };

    if (bytes.size() < fixed_length) return {HeaderStatus::incomplete};
    const auto byte = [&](std::size_t index) -> std::size_t {
        return static_cast<std::uint8_t>(bytes[index]);
    };
    const std::size_t command = byte(12);
    const std::size_t length = fixed_length + byte(14) * 256 + byte(15);
    if ((command != local_command && command != proxy_command) || length > max_length)
        return {HeaderStatus::malformed};
    if (bytes.size() < length) return {HeaderStatus::incomplete};
    if (command == local_command) return {HeaderStatus::whole, length};
    const std::string_view block = bytes.substr(fixed_length, length - fixed_length);
    switch (byte(13) / 16) {
        case ipv4: return with_source<boost::asio::ip::address_v4>(block, length);
        case ipv6: return with_source<boost::asio::ip::address_v6>(block, length);
        case unspecified:
        case unix_socket: return {HeaderStatus::whole, length};
        default: return {HeaderStatus::malformed};
    }
}

}  // namespace

ProxyHeader ProxyHeader::parse(std::string_view bytes) {
    return bytes.starts_with(binary_opening) ? parse_binary_header(bytes) : parse_proxy_line(bytes);
}

}  // namespace nim::server
