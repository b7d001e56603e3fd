#include "server/net/stream.hpp"

namespace nim::server {
namespace {

constexpr std::chrono::milliseconds longest_step{250};

}  // namespace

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

TimeLimit::TimeLimit(Stream& stream, std::chrono::milliseconds time)
    : countdown_{
          std::make_shared<Countdown>(Countdown{stream, asio::steady_timer{stream.get_executor()}, time})} {
    count_down(countdown_);
}

/// It counts in steps, and leaves out any that ends late.
void TimeLimit::count_down(const std::shared_ptr<Countdown>& countdown) {
    const auto step = std::min(countdown->left, longest_step);
    countdown->timer.expires_after(step);
    countdown->timer.async_wait([watched = std::weak_ptr{countdown}, step](error_code /*cancelled*/) {
        const auto alive = watched.lock();
        if (!alive) return;
        if (std::chrono::steady_clock::now() - alive->timer.expiry() < longest_step) alive->left -= step;
        if (alive->left.count() > 0)
            count_down(alive);
        else
            alive->stream.close();
    });
}

}  // namespace nim::server
