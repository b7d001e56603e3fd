// What HTTP requests are answered with. Beast stays out of this, as it is slow to compile.
#pragma once

#include <string>
#include <vector>

#include "server/net/addresses.hpp"

namespace nim::server {

struct PageRequest {
    std::string method;
    std::string path;
    std::string query = {};
    std::string host = {};
    std::string origin = {};
    std::string forwarded_host = {};
    std::string cached_tag = {};
    bool wants_websocket = false;
    bool is_from_proxy = false;
    bool is_tls = false;
    bool takes_gzip = false;
};

struct Page {
    /// 101 accepts a WebSocket.
    unsigned status = 200;
    std::string body = {};
    std::string_view type = "text/plain; charset=utf-8";
    std::vector<std::pair<std::string_view, std::string>> headers = {};
};

class Site {
public:
    virtual ~Site() = default;

    [[nodiscard]] virtual Page answer(const PageRequest& request) const = 0;
    [[nodiscard]] virtual const TrustedProxies& proxies() const = 0;
};

}  // namespace nim::server
