#include "server/net/accept/transport_router.hpp"

#include "server/http/session.hpp"
#include "server/net/connection/line_connection.hpp"
#include "server/runtime/hub.hpp"

namespace nim::server {
namespace {

constexpr std::size_t max_proxy_line = 107;
/// A connection that will be refused is heard out only to refuse it in its own language.
constexpr Millis patience_when_full = std::chrono::seconds{1};

awaitable<bool> read_more(Arrival& arrival) {
    std::array<char, 128> bytes{};
    const asio::mutable_buffer buffer = asio::buffer(bytes);
    const auto [error, count] = co_await arrival.stream.async_read_some(buffer, with_error);
    arrival.received.append(bytes.data(), count);
    arrival.has_input_ended = error && error != asio::error::operation_aborted;
    co_return !error;
}

awaitable<bool> take_proxy_line(Arrival& arrival) {
    const TimeLimit limit{arrival.stream, hello_timeout};
    while (arrival.received.find('\n') == std::string::npos) {
        if (arrival.received.size() > max_proxy_line) co_return false;
        if (const bool has_read = co_await read_more(arrival); !has_read) co_return false;
    }
    const std::size_t length = arrival.received.find('\n') + 1;
    arrival.peer = parse_proxy_line(arrival.received.substr(0, length)).value_or(arrival.peer);
    arrival.received.erase(0, length);
    co_return true;
}

}  // namespace

awaitable<void> Door::receive(Tcp::socket socket) {
    error_code is_gone;
    const Address peer = socket.remote_endpoint(is_gone).address();
    if (is_gone) co_return;
    Arrival arrival{Stream{std::move(socket)}, peer, hub_.now()};
    if (hub_.connections() + ++arriving_ > policy_.max_connections)
        arrival.refusal = Error{Reason::server_full, "The server has no room for another connection."};
    const auto transport = co_await unwrap(arrival);
    --arriving_;
    if (!transport || (arrival.has_input_ended && arrival.received.empty())) co_return;

    if (policy_.requires_tls && !arrival.stream.is_tls())
        arrival.refusal =
            Error{Reason::unsupported_protocol, "This server takes only TLS. Connect with --tls."};
    if (transport == Transport::http) co_return co_await serve_http(std::move(arrival), site_, hub_);
    hub_.add(std::make_shared<LineConnection>(hub_, std::move(arrival.stream), arrival.received,
                                              arrival.has_input_ended),
             client_label(arrival.peer), arrival.opened_at, arrival.refusal);
}

/// The layers, of which the first two may be missing: a proxy's line, TLS, and then HTTP or JSON lines.
awaitable<std::optional<Transport>> Door::unwrap(Arrival& arrival) {
    Transport transport = co_await listen_to(arrival);
    if (transport == Transport::proxy_header && policy_.proxies.contains(arrival.peer)) {
        if (const bool is_whole = co_await take_proxy_line(arrival); !is_whole) co_return std::nullopt;
        transport = co_await listen_to(arrival);
    }
    if (transport == Transport::tls && !tls_) {
        arrival.refusal =
            Error{Reason::unsupported_protocol, "This server has no certificate. Connect without TLS."};
    } else if (transport == Transport::tls) {
        if (const bool is_secure = co_await shake_hands(arrival); !is_secure) co_return std::nullopt;
        transport = co_await listen_to(arrival);
    }
    co_return transport;
}

/// Silence, or the end of the input, leaves it undecided. It then counts as JSON lines, and is told what it
/// missed.
awaitable<Transport> Door::listen_to(Arrival& arrival) {
    const TimeLimit limit{arrival.stream, patience_with(arrival), TimeLimit::Then::cancel};
    for (bool has_more = true;
         has_more && !limit.has_passed() && sniff(arrival.received) == Transport::undecided;)
        has_more = co_await read_more(arrival);
    co_return sniff(arrival.received);
}

awaitable<bool> Door::shake_hands(Arrival& arrival) {
    const TimeLimit limit{arrival.stream, patience_with(arrival)};
    const auto context = tls_;
    std::string received = std::exchange(arrival.received, {});
    const error_code error = co_await arrival.stream.start_tls(*context, std::move(received));
    if (error)
        log_.write({Severity::info,
                    "TLS handshake failed",
                    {{"address", client_label(arrival.peer)},
                     {"cause", limit.has_passed() ? "it took too long" : error.message()}}});
    co_return !error;
}

Millis Door::patience_with(const Arrival& arrival) const {
    return arrival.opened_at + (arrival.refusal ? patience_when_full : hello_timeout) - hub_.now();
}

}  // namespace nim::server
