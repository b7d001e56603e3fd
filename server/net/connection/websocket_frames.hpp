#pragma once

#include <boost/container/static_vector.hpp>

#include "server/net/connection/outbox.hpp"

namespace nim::server {

/// An outbox's oldest lines as WebSocket text frames, as many as fit in one TLS record. That may be none.
class WebSocketFrames {
public:
    explicit WebSocketFrames(const Outbox& outbox);

    [[nodiscard]] std::string_view bytes() const { return {bytes_.data(), bytes_.size()}; }
    /// How much of the outbox they stand for.
    [[nodiscard]] std::size_t line_bytes() const { return line_bytes_; }

private:
    void add(std::string_view text);

    boost::container::static_vector<char, std::size_t{16} * 1024> bytes_;
    std::size_t line_bytes_ = 0;
};

}  // namespace nim::server
