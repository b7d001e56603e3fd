#include "link.hpp"

#include <array>
#include <cstdint>
#include <stdexcept>

#include <arpa/inet.h>
#include <netinet/tcp.h>
#include <openssl/ssl.h>
#include <unistd.h>

namespace nim::bench {

Link::Link(const Target& target)
    : descriptor_{::socket(AF_INET, SOCK_STREAM, 0)},
      is_websocket_{target.is_websocket},
      tls_{nullptr, SSL_free} {
    const sockaddr_in address{
        AF_INET, htons(static_cast<std::uint16_t>(target.port)), {htonl(INADDR_LOOPBACK)}, {}};
    const int on = 1;
    const timeval patience{20, 0};
    ::setsockopt(descriptor_, IPPROTO_TCP, TCP_NODELAY, &on, sizeof on);
    ::setsockopt(descriptor_, SOL_SOCKET, SO_RCVTIMEO, &patience, sizeof patience);
    if (::connect(descriptor_, reinterpret_cast<const sockaddr*>(&address), sizeof address) != 0)
        throw std::system_error{errno, std::generic_category(), "cannot connect"};
    if (target.is_tls) start_tls();
    if (is_websocket_) start_websocket();
}

Link::~Link() { ::close(descriptor_); }

void Link::start_tls() {
    static SSL_CTX* const context = SSL_CTX_new(TLS_client_method());
    tls_.reset(SSL_new(context));
    SSL_set_fd(tls_.get(), descriptor_);
    if (SSL_connect(tls_.get()) != 1) throw std::runtime_error{"the TLS handshake failed"};
    // Otherwise a read that finds only a session ticket would wait for more.
    SSL_clear_mode(tls_.get(), SSL_MODE_AUTO_RETRY);
}

void Link::start_websocket() {
    write(
        "GET /ws HTTP/1.1\r\nHost: localhost\r\nUpgrade: websocket\r\nConnection: Upgrade\r\n"
        "Sec-WebSocket-Key: AAAAAAAAAAAAAAAAAAAAAA==\r\nSec-WebSocket-Version: 13\r\n\r\n");
    while (!inbox_.ends_with("\r\n\r\n")) receive();
    if (!inbox_.starts_with("HTTP/1.1 101")) throw std::runtime_error{inbox_};
    inbox_.clear();
}

void Link::send(const std::string& message) {
    if (!is_websocket_) return write(message + '\n');
    if (message.size() > 125) throw std::length_error{"a request is too long for a short frame"};
    // A mask of zeros leaves the text as it is.
    write(std::string{'\x81', static_cast<char>(0x80 | message.size()), 0, 0, 0, 0} + message);
}

void Link::write(const std::string& bytes) {
    const ssize_t written = tls_ ? SSL_write(tls_.get(), bytes.data(), static_cast<int>(bytes.size()))
                                 : ::send(descriptor_, bytes.data(), bytes.size(), MSG_NOSIGNAL);
    if (written != std::ssize(bytes)) throw std::runtime_error{"the server stopped reading"};
}

void Link::receive() {
    // It holds a whole TLS record, so none is left half read.
    static std::array<char, 16'384> buffer;
    const ssize_t size = tls_ ? SSL_read(tls_.get(), buffer.data(), buffer.size())
                              : ::read(descriptor_, buffer.data(), buffer.size());
    if (size > 0)
        inbox_.append(buffer.data(), static_cast<std::size_t>(size));
    else if (!tls_ || SSL_get_error(tls_.get(), static_cast<int>(size)) != SSL_ERROR_WANT_READ)
        throw std::runtime_error{"the server closed a connection, or fell silent"};
}

std::optional<std::string> Link::next_message() {
    if (!is_websocket_) {
        const std::size_t ending = inbox_.find('\n');
        return ending == std::string::npos ? std::nullopt : std::optional{take(0, ending, 1)};
    }
    if (inbox_.size() < 4) return std::nullopt;
    const auto byte = [&](std::size_t at) -> std::size_t { return static_cast<unsigned char>(inbox_[at]); };
    const bool is_long = byte(1) == 126;
    const std::size_t header = is_long ? 4 : 2;
    const std::size_t size = is_long ? byte(2) * 256 + byte(3) : byte(1);
    return inbox_.size() < header + size ? std::nullopt : std::optional{take(header, size, 0)};
}

std::string Link::take(std::size_t skipped, std::size_t size, std::size_t trailing) {
    std::string message = inbox_.substr(skipped, size);
    inbox_.erase(0, skipped + size + trailing);
    return message;
}

}  // namespace nim::bench
