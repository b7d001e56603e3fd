#pragma once

#include <cstdint>
#include <optional>
#include <string>

namespace nim::server {

/// `http[s]://host[:port][/path]`, with no user, query or fragment.
struct Url {
    bool is_secure = false;
    /// In lower case; an IPv6 address without its brackets.
    std::string host;
    std::uint16_t port = 0;

    [[nodiscard]] static std::optional<Url> parse(const std::string& text);
    /// Where consoles connect: `tcp://host:port` or `tls://host:port`.
    [[nodiscard]] static std::optional<Url> parse_for_consoles(const std::string& text);
};

/// Text with a broken escape is returned as it is.
[[nodiscard]] std::string percent_decoded(std::string_view text);

}  // namespace nim::server
