#include "server/net/accept/transport_router.hpp"

#include "server/net/connection/line_connection.hpp"
#include "server/telemetry/log.hpp"

namespace nim::server {
namespace {

constexpr std::size_t max_proxy_line = 107;

awaitable<bool> read_more(NewConnection& incoming) {
    std::array<char, 128> bytes{};
    const asio::mutable_buffer buffer = asio::buffer(bytes);
    const auto [error, count] = co_await incoming.stream.async_read_some(buffer, with_error);
    incoming.received.append(bytes.data(), count);
    co_return !error;
}

awaitable<bool> take_proxy_line(NewConnection& incoming) {
    while (incoming.received.find('\n') == std::string::npos) {
        if (incoming.received.size() > max_proxy_line) co_return false;
        if (const bool has_read = co_await read_more(incoming); !has_read) co_return false;
    }
    const std::size_t length = incoming.received.find('\n') + 1;
    incoming.peer = parse_proxy_line(incoming.received.substr(0, length)).value_or(incoming.peer);
    incoming.received.erase(0, length);
    co_return true;
}

/// Silence, or the end of the input, leaves it undecided.
awaitable<Transport> detect_transport(NewConnection& incoming) {
    for (bool has_more = true; has_more && sniff(incoming.received) == Transport::undecided;)
        has_more = co_await read_more(incoming);
    co_return sniff(incoming.received);
}

}  // namespace

awaitable<void> TransportRouter::receive(Tcp::socket socket) {
    error_code is_gone;
    const Address peer = socket.remote_endpoint(is_gone).address();
    if (is_gone) co_return;
    NewConnection incoming{.stream = Stream{std::move(socket)}, .peer = peer};
    incoming.is_surplus = owner_.size() + ++arriving_ > policy_.max_connections;
    const Transport transport = co_await unwrap(incoming);
    --arriving_;
    // Browsers open spare connections, and would take anything said here for the answer to their next
    // request.
    if (transport == Transport::undecided) co_return;

    if (policy_.requires_tls && !incoming.stream.is_tls())
        incoming.refusal =
            Error{Reason::unsupported_protocol, "This server takes only TLS. Connect with --tls."};
    if (transport == Transport::http) co_return co_await serve_http_(std::move(incoming));
    owner_.add(std::make_shared<LineConnection>(owner_, std::move(incoming.stream), incoming.received),
               client_label(incoming.peer), incoming.age, incoming.refusal);
}

/// The layers, of which the first two may be missing: a proxy's line, TLS, and then HTTP or JSON lines.
awaitable<Transport> TransportRouter::unwrap(NewConnection& incoming) {
    const Millis time =
        incoming.is_surplus ? owner_.timeouts().handshake_when_full : owner_.timeouts().handshake;
    const TimeLimit limit{incoming.stream, time};
    Transport transport = co_await detect_transport(incoming);
    if (transport == Transport::proxy_header && policy_.proxies.contains(incoming.peer)) {
        if (const bool is_whole = co_await take_proxy_line(incoming); !is_whole)
            co_return Transport::undecided;
        transport = co_await detect_transport(incoming);
    }
    if (transport == Transport::tls && !tls_) {
        incoming.refusal =
            Error{Reason::unsupported_protocol, "This server has no certificate. Connect without TLS."};
    } else if (transport == Transport::tls) {
        if (const bool is_secure = co_await shake_hands(incoming, limit); !is_secure)
            co_return Transport::undecided;
        transport = co_await detect_transport(incoming);
    }
    incoming.age = time - limit.time_left();
    co_return transport;
}

awaitable<bool> TransportRouter::shake_hands(NewConnection& incoming, const TimeLimit& limit) {
    const auto context = tls_;
    std::string received = std::exchange(incoming.received, {});
    const error_code error = co_await incoming.stream.start_tls(*context, std::move(received));
    if (error)
        log_.write({Severity::info,
                    "TLS handshake failed",
                    {{"address", client_label(incoming.peer)},
                     {"cause", limit.time_left() <= Millis{} ? "it took too long" : error.message()}}});
    co_return !error;
}

}  // namespace nim::server
