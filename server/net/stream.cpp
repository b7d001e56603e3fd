#include "server/net/stream.hpp"

#include <functional>

namespace nim::server {
namespace {

constexpr std::chrono::milliseconds longest_step{250};

}  // namespace

awaitable<error_code> Stream::start_tls(asio::ssl::context& context, std::string received) {
    tls_ = std::make_unique<TlsSession>(std::move(plain_), context, std::move(received));
    const auto shake_hands = std::bind_front(&TlsSession::shake_hands, tls_.get());
    const auto [error, count] = co_await async_attempt(socket(), std::nullopt, shake_hands, with_error);
    co_return error;
}

bool Stream::send(std::string_view bytes) {
    if (unsent_.empty() && !bytes.empty()) bytes.remove_prefix(write(bytes).count);
    unsent_ += bytes;
    return unsent_.empty();
}

Attempt Stream::write(std::string_view bytes) {
    if (tls_) return tls_->write(bytes);
    error_code error;
    const std::size_t count = plain_.write_some(asio::buffer(bytes), error);
    if (error == asio::error::would_block) return {.blocked_on = Tcp::socket::wait_write};
    return {.count = count, .error = error};
}

Attempt Stream::flush(std::size_t count) {
    while (!unsent_.empty()) {
        const Attempt attempt = write(unsent_);
        if (attempt.count == 0) return attempt;
        unsent_.erase(0, attempt.count);
    }
    unsent_.shrink_to_fit();
    return {.count = count};
}

awaitable<void> Stream::end_output() {
    const auto end_tls = std::bind_front(&TlsSession::end_output, tls_.get());
    if (tls_) co_await async_attempt(socket(), std::nullopt, end_tls, with_error);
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
