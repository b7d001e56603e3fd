#pragma once

#include <cstdint>
#include <string_view>

namespace nim::server {

enum class Transport : std::uint8_t { undecided, lines, http, tls, proxy_header };

/// Tells the transport from a connection's first bytes, however they were cut up.
[[nodiscard]] Transport sniff(std::string_view first_bytes);

}  // namespace nim::server
