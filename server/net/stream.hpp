#pragma once

#include <boost/asio/ssl/context.hpp>
#include <boost/asio/ssl/stream.hpp>

#include "server/net/asio.hpp"

namespace nim::server {

/// A socket, with or without TLS. Choosing at run time means that everything above it is compiled only once.
class Stream {
public:
    using executor_type = Tcp::socket::executor_type;

    explicit Stream(Tcp::socket socket) : plain_{std::move(socket)} {}

    /// `received` is what has been read of the handshake already.
    awaitable<error_code> start_tls(asio::ssl::context& context, std::string received);
    /// Tells the peer that nothing more follows. With TLS this waits for its answer, so set a deadline.
    awaitable<void> end_output();
    /// Fails every operation under way.
    void close();

    [[nodiscard]] bool is_tls() const { return tls_ != nullptr; }
    [[nodiscard]] Tcp::socket& socket() { return tls_ ? tls_->next_layer() : plain_; }
    [[nodiscard]] executor_type get_executor() { return socket().get_executor(); }

    template <class Buffers, class Token>
    auto async_read_some(const Buffers& buffers, Token&& token) {
        if (tls_) return tls_->async_read_some(buffers, std::forward<Token>(token));
        return plain_.async_read_some(buffers, std::forward<Token>(token));
    }

    template <class Buffers, class Token>
    auto async_write_some(const Buffers& buffers, Token&& token) {
        if (tls_) return tls_->async_write_some(buffers, std::forward<Token>(token));
        return plain_.async_write_some(buffers, std::forward<Token>(token));
    }

private:
    Tcp::socket plain_;
    std::unique_ptr<asio::ssl::stream<Tcp::socket>> tls_;
};

/// Closes a stream when the time is up, unless this is destroyed first. Time in which the process was stopped
/// does not count. For the short life of a handshake or a request; a player's connection uses the owner's
/// timer instead.
class TimeLimit {
public:
    TimeLimit(Stream& stream, std::chrono::milliseconds time);

    [[nodiscard]] std::chrono::milliseconds time_left() const { return countdown_->left; }

private:
    struct Countdown {
        Stream& stream;
        asio::steady_timer timer;
        std::chrono::milliseconds left;
    };

    static void count_down(const std::shared_ptr<Countdown>& countdown);

    /// A timer that has already fired cannot be cancelled, so its handler checks that this still exists.
    std::shared_ptr<Countdown> countdown_;
};

}  // namespace nim::server
