#include "server/http/url.hpp"

#include <algorithm>
#include <cctype>
#include <charconv>

namespace nim::server {
namespace {

bool consists_of(std::string_view text, std::string_view punctuation) {
    return std::ranges::all_of(text, [&](char byte) {
        return std::isalnum(static_cast<unsigned char>(byte)) != 0 ||
               punctuation.find(byte) != std::string_view::npos;
    });
}

template <class Number>
bool read_whole(std::string_view text, Number& number, int base = 10) {
    const auto [stop, error] = std::from_chars(text.begin(), text.end(), number, base);
    return error == std::errc{} && stop == text.end();
}

}  // namespace

std::optional<Url> Url::parse(const std::string& text) {
    std::string lower = text;
    for (char& byte : lower) byte = static_cast<char>(std::tolower(static_cast<unsigned char>(byte)));
    Url url{.is_secure = lower.starts_with("https://")};
    if (!url.is_secure && !lower.starts_with("http://")) return std::nullopt;
    const std::string_view rest = std::string_view{lower}.substr(lower.find("//") + 2);
    std::string_view host = rest.substr(0, rest.find('/'));
    if (!consists_of(rest.substr(host.size()), "/-._~%")) return std::nullopt;

    url.port = url.is_secure ? 443 : 80;
    if (const std::size_t colon = host.rfind(':'); colon != std::string_view::npos && !host.ends_with(']')) {
        if (!read_whole(host.substr(colon + 1), url.port)) return std::nullopt;
        host = host.substr(0, colon);
    }
    const bool is_ipv6 = host.starts_with('[') && host.ends_with(']');
    url.host = is_ipv6 ? host.substr(1, host.size() - 2) : host;
    if (url.host.empty() || !consists_of(url.host, is_ipv6 ? ":." : ".-_")) return std::nullopt;
    return url;
}

std::string percent_decoded(std::string_view text) {
    std::string decoded;
    while (!text.empty()) {
        std::uint8_t byte = 0;
        const bool is_escape =
            text.size() >= 3 && text.front() == '%' && read_whole(text.substr(1, 2), byte, 16);
        decoded += is_escape ? static_cast<char>(byte) : text.front();
        text.remove_prefix(is_escape ? 3 : 1);
    }
    return decoded;
}

}  // namespace nim::server
