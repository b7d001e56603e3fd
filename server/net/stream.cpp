#include "server/net/stream.hpp"

namespace nim::server {

awaitable<error_code> Stream::start_tls(asio::ssl::context& context, std::string received) {
    tls_ = std::make_unique<asio::ssl::stream<Tcp::socket>>(std::move(plain_), context);
    const asio::const_buffer first_bytes = asio::buffer(received);
    const auto [error, used] =
        co_await tls_->async_handshake(asio::ssl::stream_base::server, first_bytes, with_error);
    co_return error;
}

awaitable<void> Stream::end_output() {
    if (tls_) co_await tls_->async_shutdown(with_error);
    error_code ignored;
    socket().shutdown(Tcp::socket::shutdown_send, ignored);
}

void Stream::close() {
    error_code ignored;
    socket().close(ignored);
}

TimeLimit::TimeLimit(Stream& stream, std::chrono::milliseconds time, Then then)
    : timer_{stream.get_executor(), time}, stream_{std::make_shared<Stream*>(&stream)} {
    timer_.async_wait([watched = std::weak_ptr{stream_}, then](error_code /*cancelled*/) {
        const auto alive = watched.lock();
        error_code ignored;
        if (alive && then == Then::cancel) (*alive)->socket().cancel(ignored);
        if (alive && then == Then::close) (*alive)->close();
    });
}

}  // namespace nim::server
