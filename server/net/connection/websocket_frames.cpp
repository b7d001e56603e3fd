#include "server/net/connection/websocket_frames.hpp"

namespace nim::server {
namespace {

// RFC 6455, section 5.2. A server masks nothing.
constexpr char whole_text_frame = '\x81';
constexpr std::size_t two_length_bytes_follow = 126;
constexpr std::size_t longest_frame_header = 4;

}  // namespace

WebSocketFrames::WebSocketFrames(const Outbox& outbox) {
    for (std::size_t index = 0, count = outbox.lines_to_write(); index < count; ++index) {
        const std::string_view line = outbox.line(index);
        if (bytes_.size() + longest_frame_header + line.size() > bytes_.capacity()) break;
        add(line.substr(0, line.size() - 1));
        line_bytes_ += line.size();
    }
}

void WebSocketFrames::add(std::string_view text) {
    bytes_.push_back(whole_text_frame);
    if (text.size() >= two_length_bytes_follow) {
        bytes_.push_back(static_cast<char>(two_length_bytes_follow));
        bytes_.push_back(static_cast<char>(text.size() / 256));
    }
    bytes_.push_back(static_cast<char>(text.size() % 256));
    bytes_.insert(bytes_.end(), text.begin(), text.end());
}

}  // namespace nim::server
