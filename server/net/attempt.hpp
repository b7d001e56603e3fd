// Makes an asynchronous operation of a call that never waits.
#pragma once

#include <optional>

#include <boost/asio/compose.hpp>

#include "server/net/asio.hpp"

namespace nim::server {

/// What came of a call on a non-blocking socket.
struct Attempt {
    std::size_t count = 0;
    error_code error = {};
    /// It is to be made again when the socket is ready for this.
    std::optional<Tcp::socket::wait_type> blocked_on = std::nullopt;
};

/// Repeats `call` until it is not blocked, and completes with its error and count. The first call is made
/// once the socket is ready for `first_wait`, or else in a later turn: no operation may complete as it is
/// started.
template <class Call, class Token>
auto async_attempt(Tcp::socket& socket, std::optional<Tcp::socket::wait_type> first_wait, Call call,
                   Token&& token) {
    auto step = [&socket, first_wait, call, has_begun = false](auto& self, error_code error = {}) mutable {
        Attempt attempt{.error = error, .blocked_on = error ? std::nullopt : first_wait};
        const bool is_start = !std::exchange(has_begun, true);
        if (!is_start && !error) attempt = call();
        // `self` holds this lambda, so what it captured is gone once that is moved.
        if (attempt.blocked_on)
            socket.async_wait(*attempt.blocked_on, std::move(self));
        else if (is_start)
            asio::post(std::move(self));
        else
            self.complete(attempt.error, attempt.count);
    };
    return asio::async_compose<Token, void(error_code, std::size_t)>(std::move(step), token, socket);
}

}  // namespace nim::server
