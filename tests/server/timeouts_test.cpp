#include <future>

#include <gmock/gmock.h>

#include "server/app/server.hpp"
#include "tests/support/running_server.hpp"

namespace nim::test {
namespace {

using namespace std::chrono_literals;

/// The whole server on a thread of this process, so that its timeouts can be short.
class ServerThread {
public:
    explicit ServerThread(server::Options options) : server_{on_loopback(std::move(options)), log_} {}
    ServerThread(const ServerThread&) = delete;
    ServerThread& operator=(const ServerThread&) = delete;

    ~ServerThread() {
        server_.stop();
        EXPECT_EQ(status_.get(), 0);
    }

    [[nodiscard]] int port() const { return server_.port(); }

private:
    static server::Options on_loopback(server::Options options) {
        options.listen = "127.0.0.1";
        options.port = 0;
        options.is_in_memory = true;
        return options;
    }

    server::Log log_{server::Severity::error, server::LogFormat::text};
    server::Server server_;
    std::future<int> status_ = std::async(std::launch::async, [this] { return server_.run(); });
};

TEST(Timeouts, SilenceIsCutOffAtEveryStageBeforeHello) {
    const Certificate certificate;
    const ServerThread server{{.trusted_proxies = {"127.0.0.1"},
                               .engine = {.hello_timeout = 1s},
                               .timeouts = {.handshake = 1s, .http = 1s},
                               .tls_cert = certificate.file(),
                               .tls_key = certificate.key()}};
    Wire silent{server.port()};
    Wire silent_tls{server.port(), {false, true}};
    Wire silent_websocket{server.port(), {true, false}};
    Socket proxy{server.port()};
    Socket handshake{server.port()};
    Socket request{server.port()};
    proxy.write("PROXY TCP4 ");
    handshake.write("\x16\x03\x01");
    request.write("GET / HTTP/1.1\r\nHost:");
    for (Wire* wire : {&silent, &silent_tls, &silent_websocket})
        EXPECT_EQ(wire->next<Error>().reason, Reason::hello_timeout);
    for (Socket* socket : {&proxy, &handshake, &request}) EXPECT_EQ(socket->read_to_end(), "");
}

TEST(Timeouts, AFullServerWaitsLessForAHandshake) {
    const ServerThread server{{.trusted_proxies = {"127.0.0.1"},
                               .engine = {.max_connections = 1},
                               .timeouts = {.handshake = 1h, .handshake_when_full = 20ms}}};
    Wire ada{server.port()};
    ada.hello("Ada");
    Socket surplus{server.port()};
    surplus.write("PROXY TCP4 ");
    EXPECT_EQ(surplus.read_to_end(), "");
    ada.ask<Pong>(Ping{});
}

}  // namespace
}  // namespace nim::test
