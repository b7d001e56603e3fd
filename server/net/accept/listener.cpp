#include "server/net/accept/listener.hpp"

#include <boost/asio/ip/v6_only.hpp>

#include "server/net/socket_options.hpp"

namespace nim::server {
namespace {

constexpr Millis accept_pause{50};

Tcp::endpoint open_for(Tcp::acceptor& acceptor, const std::string& address, std::uint16_t port) {
    if (!address.empty()) {
        const Tcp::endpoint endpoint = *Tcp::resolver{acceptor.get_executor()}
                                            .resolve(address, std::to_string(port), Tcp::resolver::passive)
                                            .begin();
        acceptor.open(endpoint.protocol());
        return endpoint;
    }
    error_code has_no_ipv6;
    acceptor.open(Tcp::v6(), has_no_ipv6);
    if (has_no_ipv6) return open_for(acceptor, "0.0.0.0", port);
    acceptor.set_option(asio::ip::v6_only{false});
    return {Tcp::v6(), port};
}

}  // namespace

Listener::Listener(asio::io_context& io, const std::string& address, std::uint16_t port, Log& log)
    : acceptor_{io}, log_{log} {
    try {
        const Tcp::endpoint wanted = open_for(acceptor_, address, port);
        acceptor_.set_option(Tcp::acceptor::reuse_address{true});
        tune_for_players(acceptor_.native_handle());
        acceptor_.bind(wanted);
        acceptor_.listen();
        endpoint_ = acceptor_.local_endpoint();
    } catch (const boost::system::system_error& failure) {
        throw std::runtime_error{"cannot listen on " + (address.empty() ? "" : address + " ") + "port " +
                                 std::to_string(port) + ": " + failure.code().message()};
    }
}

void Listener::start(Serve serve) { spawn(acceptor_.get_executor(), accept(std::move(serve))); }

void Listener::stop() { acceptor_.close(); }

awaitable<void> Listener::accept(Serve serve) {
    asio::steady_timer pause{acceptor_.get_executor()};
    for (bool was_failing = false; acceptor_.is_open();) {
        auto [error, socket] = co_await acceptor_.async_accept(with_error);
        if (!error) socket.non_blocking(true, error);
        if (!error) spawn(acceptor_.get_executor(), serve(std::move(socket)));
        if (error && !was_failing && acceptor_.is_open())
            log_.write({Severity::warning, "cannot accept connections", {{"cause", error.message()}}});
        was_failing = error.failed();
        if (!was_failing) continue;
        // With no file descriptor left the connection stays in the backlog, and trying again at once would
        // spin.
        pause.expires_after(accept_pause);
        co_await pause.async_wait(with_error);
    }
}

}  // namespace nim::server
