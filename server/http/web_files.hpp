// What the browser client loads.
#pragma once

#include <span>

#include "server/http/site.hpp"

namespace nim::server {

struct EmbeddedFile {
    std::string_view path;
    std::string_view content;
    std::string_view gzipped;
};

/// The build makes this from client/web/.
[[nodiscard]] std::span<const EmbeddedFile> embedded_files();

[[nodiscard]] std::optional<Page> web_file(std::string_view path, bool takes_gzip);
/// The named games and the public URL, as JSON.
[[nodiscard]] Page describe_site(const std::string& public_url);
/// An SVG image.
[[nodiscard]] Page qr_code(const std::string& link);

}  // namespace nim::server
