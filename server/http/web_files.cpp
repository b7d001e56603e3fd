#include "server/http/web_files.hpp"

#include <algorithm>
#include <memory>

#include <fmt/format.h>
#include <qrencode.h>

#include <nim/protocol/codec.hpp>

namespace nim::server {
namespace {

constexpr std::size_t max_link_length = 200;
/// Scanners need this many light modules around the code.
constexpr int quiet_zone = 4;

std::string_view type_of(std::string_view path) {
    if (path.ends_with(".html")) return "text/html; charset=utf-8";
    if (path.ends_with(".css")) return "text/css; charset=utf-8";
    if (path.ends_with(".js")) return "text/javascript; charset=utf-8";
    return "image/svg+xml";
}

}  // namespace

std::optional<Page> web_file(std::string_view path, bool takes_gzip) {
    const auto files = embedded_files();
    const auto found = std::ranges::find(files, path, &EmbeddedFile::path);
    if (found == files.end()) return std::nullopt;
    Page page{.body = std::string{takes_gzip ? found->gzipped : found->content},
              .type = type_of(path),
              .headers = {{"Vary", "Accept-Encoding"}}};
    if (takes_gzip) page.headers.emplace_back("Content-Encoding", "gzip");
    return page;
}

Page describe_site(const std::string& public_url) {
    return {200, protocol::encode_site(public_url), "application/json"};
}

Page qr_code(const std::string& link) {
    const bool is_link =
        (link.starts_with("http://") || link.starts_with("https://")) && link.size() <= max_link_length;
    const std::unique_ptr<QRcode, decltype(&QRcode_free)> code{
        is_link ? QRcode_encodeString8bit(link.c_str(), 0, QR_ECLEVEL_M) : nullptr, QRcode_free};
    if (!code)
        return {400, fmt::format("The query must be a link of up to {} characters.\n", max_link_length)};
    std::string modules;
    for (int index = 0; index < code->width * code->width; ++index)
        if ((code->data[index] & 1) != 0)
            modules += fmt::format("M{} {}h1v1h-1z", quiet_zone + index % code->width,
                                   quiet_zone + index / code->width);
    return {
        200,
        fmt::format(
            R"(<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {0} {0}" shape-rendering="crispEdges">)"
            R"(<path fill="#fff" d="M0 0h{0}v{0}H0z"/><path d="{1}"/></svg>)",
            code->width + 2 * quiet_zone, modules),
        "image/svg+xml"};
}

}  // namespace nim::server
