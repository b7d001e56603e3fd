#include "server/app/banner.hpp"

#include <filesystem>

#include <fmt/format.h>

#include "server/http/url.hpp"

namespace nim::server {
namespace {

constexpr std::size_t max_addresses_shown = 3;

std::string console_line(const std::string& host, std::uint16_t port, bool is_secure) {
    return fmt::format("  nim-client {} {}{}\n", host, port, is_secure ? " --tls" : "");
}

std::string ways_in(const std::string& host, std::uint16_t port, bool is_secure) {
    const std::string in_url = host.find(':') == std::string::npos ? host : '[' + host + ']';
    return console_line(host, port, is_secure) +
           fmt::format("  or open http{}://{}:{}/\n", is_secure ? "s" : "", in_url, port);
}

std::string invitation(const Options& options, const Reachability& where) {
    const bool is_secure = !options.tls_cert.empty();
    const auto url = Url::parse(options.public_url);
    if (url && url->host != "localhost" && !url->host.starts_with("127.") && url->host != "::1")
        return "Players type:\n" + console_line(url->host, url->port, url->is_secure) + "  or open " +
               options.public_url + "\n";
    if (url || where.listening_on.is_loopback() ||
        (where.outward.empty() && where.listening_on.is_unspecified())) {
        const std::string host =
            where.listening_on.is_unspecified() ? "localhost" : where.listening_on.to_string();
        return "This address works on this machine only:\n" +
               (url ? ways_in(url->host, url->port, url->is_secure) : ways_in(host, where.port, is_secure));
    }
    if (where.is_in_container)
        return "Players type:\n" + ways_in("HOST", where.port, is_secure) +
               "HOST is the address of the machine that runs this container, and the port is the one that "
               "it\n"
               "publishes. Set NIM_PUBLIC_URL to have them shown here.\n";
    std::vector<Address> addresses =
        where.listening_on.is_unspecified() ? where.outward : std::vector{where.listening_on};
    if (where.listening_on.is_v4()) std::erase_if(addresses, std::mem_fn(&Address::is_v6));
    addresses.resize(std::min(addresses.size(), max_addresses_shown));
    std::string text = "Players on this network type:\n";
    for (const Address& address : addresses) text += ways_in(address.to_string(), where.port, is_secure);
    return text;
}

}  // namespace

bool is_in_container() {
    std::error_code ignored;
    return std::filesystem::exists("/.dockerenv", ignored) ||
           std::filesystem::exists("/run/.containerenv", ignored) || std::getenv("container") != nullptr ||
           std::getenv("KUBERNETES_SERVICE_HOST") != nullptr;
}

std::string banner(const Options& options, const Reachability& where) {
    return fmt::format("nim-server {} is listening on port {}.\n{}", NIM_VERSION, where.port,
                       invitation(options, where));
}

}  // namespace nim::server
