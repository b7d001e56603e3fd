#pragma once

#include <cstdint>
#include <string_view>

#include "server/net/addresses.hpp"

namespace nim::server {

/// What a proxy sends first to name its client: the PROXY protocol, version 1 (a line) or 2 (binary).
struct ProxyHeader {
    enum class Status : std::uint8_t { incomplete, malformed, whole };

    static constexpr std::string_view line_opening = "PROXY ";
    static constexpr std::string_view binary_opening{"\r\n\r\n\0\r\nQUIT\n", 12};

    Status status = Status::incomplete;
    std::size_t length = 0;
    /// None if the proxy speaks for itself, as in a health check.
    std::optional<Address> client = std::nullopt;

    /// `bytes` begin with one of the two openings, and may go past the header.
    [[nodiscard]] static ProxyHeader parse(std::string_view bytes);
};

}  // namespace nim::server
