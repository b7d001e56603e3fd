#include <future>

#include <gmock/gmock.h>

#include "server/app/server.hpp"
#include "server/net/stream.hpp"
#include "tests/server/event_loop.hpp"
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
                               .engine = {.hello_timeout = 3s},
                               .timeouts = {.handshake = 3s, .http = 3s},
                               .tls_cert = certificate.file(),
                               .tls_key = certificate.key()}};
    Wire lines{server.port()};
    Wire websocket{server.port(), {true, false}};
    Socket silent{server.port()};
    Socket silent_tls{server.port()};
    Socket method{server.port()};
    Socket proxy{server.port()};
    Socket handshake{server.port()};
    Socket request{server.port()};
    lines.socket.write("{");
    silent_tls.start_tls();
    method.write("GE");
    proxy.write("PROXY TCP4 ");
    handshake.write("\x16\x03\x01");
    request.write("GET / HTTP/1.1\r\nHost:");
    for (Wire* wire : {&lines, &websocket}) EXPECT_EQ(wire->next<Error>().reason, Reason::hello_timeout);
    for (Socket* socket : {&silent, &silent_tls, &method, &proxy, &handshake, &request})
        EXPECT_EQ(socket->read_to_end(), "");
}

TEST(Timeouts, ALimitLeavesOutTheTimeInWhichTheProcessWasStopped) {
    boost::asio::io_context io;
    server::Stream stream{server::Tcp::socket{io, server::Tcp::v4()}};
    const server::TimeLimit limit{stream, 100ms};
    stop_the_process_for(400ms);
    io.run_one();
    EXPECT_TRUE(stream.socket().is_open());
    EXPECT_EQ(limit.time_left(), 100ms);
    run_until(io, [&] { return !stream.socket().is_open(); });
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
