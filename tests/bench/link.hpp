#pragma once

#include <memory>
#include <optional>
#include <string>

struct ssl_st;

namespace nim::bench {

/// A server on loopback, and how to talk to it.
struct Target {
    int port = 0;
    bool is_tls = false;
    bool is_websocket = false;
};

/// A blocking connection that does as little as it can, so that the server is what gets measured.
/// Any failure throws.
class Link {
public:
    explicit Link(const Target& target);
    Link(const Link&) = delete;
    Link& operator=(const Link&) = delete;
    ~Link();

    [[nodiscard]] int descriptor() const { return descriptor_; }
    void send(const std::string& message);
    /// Reads once. Call it when the descriptor is readable.
    void receive();
    [[nodiscard]] std::optional<std::string> next_message();

private:
    void start_tls();
    void start_websocket();
    void write(const std::string& bytes);
    std::string take(std::size_t skipped, std::size_t size, std::size_t trailing);

    int descriptor_;
    bool is_websocket_;
    std::unique_ptr<ssl_st, void (*)(ssl_st*)> tls_;
    std::string inbox_;
};

}  // namespace nim::bench
