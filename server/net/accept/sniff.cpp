#include "server/net/accept/sniff.hpp"

#include <array>

#include "server/net/accept/proxy_header.hpp"

namespace nim::server {

Transport sniff(std::string_view first_bytes) {
    using enum Transport;
    constexpr auto openings = std::to_array<std::pair<std::string_view, Transport>>({
        {"\x16\x03", tls},
        {ProxyHeader::line_opening, proxy_header},
        {ProxyHeader::binary_opening, proxy_header},
        {"GET ", http},
        {"HEAD ", http},
        {"POST ", http},
        {"PUT ", http},
        {"DELETE ", http},
        {"OPTIONS ", http},
        {"PATCH ", http},
        {"CONNECT ", http},
        {"TRACE ", http},
    });
    for (const auto& [opening, transport] : openings) {
        if (first_bytes.starts_with(opening)) return transport;
        if (opening.starts_with(first_bytes)) return undecided;
    }
    return lines;
}

}  // namespace nim::server
