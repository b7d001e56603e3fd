#include "server/http/url.hpp"

#include <boost/url/grammar/ci_string.hpp>
#include <boost/url/parse.hpp>

namespace nim::server {

namespace urls = boost::urls;

std::optional<Url> Url::parse(const std::string& text) {
    // Boost 1.81 refuses a name that begins like an IPv4 address, such as 10.0.0.5.example, so a letter goes
    // before it.
    const std::size_t slashes = text.find("://");
    if (slashes == std::string::npos) return std::nullopt;
    const std::size_t added = text[slashes + 3] == '[' ? 0 : 1;
    const std::string lettered = std::string{text}.insert(slashes + 3, added, 'x');
    const auto parsed = urls::parse_absolute_uri(lettered);
    if (!parsed || parsed->has_userinfo() || parsed->has_query()) return std::nullopt;
    Url url{.is_secure = parsed->scheme_id() == urls::scheme::https,
            .host = std::string{parsed->encoded_host_address()}.substr(added)};
    if ((!url.is_secure && parsed->scheme_id() != urls::scheme::http) || url.host.empty())
        return std::nullopt;
    for (char& byte : url.host) byte = urls::grammar::to_lower(byte);
    url.port = parsed->has_port() ? parsed->port_number() : urls::default_port(parsed->scheme_id());
    // Boost 1.81 lets a port overflow, and takes what follows its digits for the path.
    const bool is_port_whole = !parsed->has_port() || parsed->port() == std::to_string(url.port);
    const bool is_path_whole = parsed->encoded_path().empty() || parsed->encoded_path().starts_with('/');
    return is_port_whole && is_path_whole ? std::optional{url} : std::nullopt;
}

std::optional<Url> Url::parse_for_consoles(const std::string& text) {
    const bool has_tls = text.starts_with("tls://");
    if (!has_tls && !text.starts_with("tcp://")) return std::nullopt;
    const std::string place = text.substr(text.find("://") + 3);
    const auto url = parse((has_tls ? "https://" : "http://") + place);
    const bool ends_at_port =
        url && place.find('/') == std::string::npos && place.ends_with(':' + std::to_string(url->port));
    return ends_at_port ? url : std::nullopt;
}

std::string percent_decoded(std::string_view text) {
    const auto encoded = urls::make_pct_string_view(text);
    return encoded ? encoded->decode() : std::string{text};
}

}  // namespace nim::server
