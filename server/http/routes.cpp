#include "server/http/routes.hpp"

#include <algorithm>

#include "server/http/url.hpp"
#include "server/http/web_files.hpp"

namespace nim::server {
namespace {

const Page not_found{404, "There is no such page.\n"};

constexpr std::string_view content_policy =
    "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self'; "
    "base-uri 'none'; form-action 'none'; frame-ancestors 'none'";

bool only_reads(const PageRequest& request) { return request.method == "GET" || request.method == "HEAD"; }

Page wrong_method() {
    return {.status = 405, .body = "This server takes GET and HEAD.\n", .headers = {{"Allow", "GET, HEAD"}}};
}

/// The browser keeps its copy but always asks, so an upgraded server never meets an old script.
Page with_web_headers(Page page, const PageRequest& request) {
    const std::string tag = '"' + std::to_string(std::hash<std::string>{}(page.body)) + '"';
    page.headers.insert(page.headers.end(), {{"Content-Security-Policy", std::string{content_policy}},
                                             {"Referrer-Policy", "no-referrer"},
                                             {"Cache-Control", "no-cache"},
                                             {"ETag", tag}});
    if (page.status != 200 || request.cached_tag != tag) return page;
    page.status = 304;
    page.body.clear();
    return page;
}

}  // namespace

Page GameSite::answer(const PageRequest& request) const {
    if (!only_reads(request)) return wrong_method();
    if (request.path == "/healthz")
        return is_healthy_() ? Page{200, "ok\n"} : Page{503, "The store is failing or very slow.\n"};
    if (settings_.requires_tls && !request.is_tls)
        return {403, "This server takes only TLS. Use https://.\n"};
    if (request.path == "/ws") return open_websocket(request);
    if (request.path == "/site.json") return with_web_headers(describe_site(settings_.public_url), request);
    if (request.path == "/qr.svg") return with_web_headers(qr_code(percent_decoded(request.query)), request);
    const auto file = web_file(request.path == "/" ? "/index.html" : request.path, request.takes_gzip);
    return file ? with_web_headers(*file, request) : not_found;
}

Page GameSite::open_websocket(const PageRequest& request) const {
    if (!allows_origin(request))
        return {403, "Pages of that origin may not connect. The server's --allow-origin can allow it.\n"};
    if (!request.wants_websocket)
        return {.status = 426, .body = "This is for WebSocket.\n", .headers = {{"Upgrade", "websocket"}}};
    return {101};
}

/// Only browsers send an origin. The scheme of our own is not compared, as a proxy may have taken TLS off.
bool GameSite::allows_origin(const PageRequest& request) const {
    if (request.origin.empty()) return true;
    const auto origin = Url::parse(request.origin);
    if (!origin) return false;
    const auto is_origin = [&](const std::string& text) {
        const auto url = Url::parse(text);
        return url && url->is_secure == origin->is_secure && url->host == origin->host &&
               url->port == origin->port;
    };
    const std::string scheme = origin->is_secure ? "https://" : "http://";
    return is_origin(scheme + request.host) ||
           (request.is_from_proxy && is_origin(scheme + request.forwarded_host)) ||
           is_origin(settings_.public_url) || std::ranges::any_of(settings_.allowed_origins, is_origin);
}

Page MetricsSite::answer(const PageRequest& request) const {
    if (!only_reads(request)) return wrong_method();
    return request.path == "/metrics" ? Page{200, render_(), "text/plain; version=0.0.4; charset=utf-8"}
                                      : not_found;
}

}  // namespace nim::server
