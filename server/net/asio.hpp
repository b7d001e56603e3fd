// The parts of Asio that the server uses everywhere.
#pragma once

#include <utility>

#include <boost/asio/as_tuple.hpp>
#include <boost/asio/awaitable.hpp>
#include <boost/asio/co_spawn.hpp>
#include <boost/asio/io_context.hpp>
#include <boost/asio/ip/tcp.hpp>
#include <boost/asio/post.hpp>
#include <boost/asio/steady_timer.hpp>
#include <boost/asio/use_awaitable.hpp>

namespace nim::server {

namespace asio = boost::asio;
using asio::awaitable;
using boost::system::error_code;

/// Asio's default, `any_io_executor`, hides the executor's type, and every operation pays to copy it.
using Executor = asio::io_context::executor_type;

/// The protocol, with sockets on that executor.
struct Tcp : asio::ip::tcp {
    Tcp(const asio::ip::tcp& protocol) : asio::ip::tcp{protocol} {}

    using socket = asio::basic_stream_socket<asio::ip::tcp, Executor>;
    using acceptor = asio::basic_socket_acceptor<asio::ip::tcp, Executor>;
};

/// A peer that goes away is routine, so operations return their error rather than throw it.
inline constexpr auto with_error = asio::as_tuple(asio::use_awaitable);

/// Starts a coroutine, and keeps `owner` alive until it ends.
/// An exception is a bug of ours. `asio::detached` would hide it; this lets it out of `io_context::run`.
inline void spawn(const Executor& executor, awaitable<void> work, std::shared_ptr<void> owner = nullptr) {
    asio::co_spawn(executor, std::move(work), [owner = std::move(owner)](const std::exception_ptr& failure) {
        if (failure) std::rethrow_exception(failure);
    });
}

}  // namespace nim::server
