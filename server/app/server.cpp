#include "server/app/server.hpp"

#include <iostream>

#include <boost/asio/signal_set.hpp>
#include <sys/resource.h>

#include "server/app/banner.hpp"
#include "server/app/crypto.hpp"
#include "server/http/routes.hpp"
#include "server/http/session.hpp"
#include "server/net/accept/listener.hpp"
#include "server/net/accept/transport_router.hpp"
#include "server/net/certificate.hpp"
#include "server/runtime/connection_table.hpp"
#include "server/runtime/engine_runner.hpp"
#include "server/store/sqlite/data_folder.hpp"
#include "server/store/sqlite/sqlite_store.hpp"

namespace nim::server {
namespace {

/// Raises the soft limit on open files, and keeps some of them for the store, for pages and for refusals.
std::size_t connections_that_fit(std::size_t wanted) {
    rlimit files{};
    ::getrlimit(RLIMIT_NOFILE, &files);
    const rlimit raised{files.rlim_max, files.rlim_max};
    if (::setrlimit(RLIMIT_NOFILE, &raised) == 0) files = raised;
    return std::min<std::size_t>(wanted, files.rlim_cur - std::min<rlim_t>(files.rlim_cur / 2, 64));
}

Access access_of(const Options& options) {
    Access access;
    for (const std::string& text : options.trusted_proxies)
        access.proxies.networks.push_back(*Network::parse(text));
    for (const std::string& text : options.allowed_networks) access.allowed.push_back(*Network::parse(text));
    return access;
}

std::shared_ptr<asio::ssl::context> certificate_of(const Options& options) {
    return options.tls_cert.empty() ? nullptr : load_certificate(options.tls_cert, options.tls_key);
}

}  // namespace

struct Storage {
    explicit Storage(const Options& options) try
        : folder{options.is_in_memory ? nullptr : std::make_unique<DataFolder>(options.data)},
          database{folder ? folder->open() : SqliteDatabase{":memory:", SqliteDatabase::Opening::or_create}},
          store{database, options.retention, std::chrono::floor<Millis>(std::chrono::system_clock::now())} {
    } catch (const std::runtime_error& failure) {
        throw std::runtime_error{"cannot use the data folder " + options.data + ": " + failure.what()};
    }

    std::unique_ptr<DataFolder> folder;
    SqliteDatabase database;
    SqliteStore store;
};

/// They are made in the order of the members, and each may use those before it.
class Server::Parts {
public:
    Parts(Options options, Log& log) : options_{std::move(options)}, log_{log} {}

    int run() {
        connections_.send_inputs_to(runner_);
        router_.use_certificate(std::move(first_certificate_));
        listener_.start([this](Tcp::socket socket) { return router_.receive(std::move(socket)); });
        if (metrics_listener_)
            metrics_listener_->start([this](Tcp::socket socket) {
                error_code is_gone;
                const Address peer = socket.remote_endpoint(is_gone).address();
                return serve_http({.stream = Stream{std::move(socket)}, .peer = peer}, metrics_site_,
                                  connections_, log_);
            });
        spawn(io_.get_executor(), obey_signals());
        announce();
        io_.run();
        return runner_.is_failing() ? 1 : 0;
    }

    void stop() {
        asio::post(io_, [this] { shut_down(); });
    }

    [[nodiscard]] std::uint16_t port() const { return listener_.endpoint().port(); }

private:
    void on_runner_stopped() {
        if (runner_.is_failing()) return io_.stop();
        connections_.drain([this] { io_.stop(); });
    }
    void announce() {
        const Tcp::endpoint& endpoint = listener_.endpoint();
        if (options_.log_format == LogFormat::text)
            std::cout << banner(options_,
                                {endpoint.address(), endpoint.port(), outward_addresses(), is_in_container()})
                      << std::flush;
        LogEntry entry{Severity::info,
                       "listening",
                       {{"version", NIM_VERSION},
                        {"address", endpoint.address().to_string()},
                        {"port", std::to_string(endpoint.port())},
                        {"data", options_.is_in_memory ? "in memory" : options_.data},
                        {"max_connections", std::to_string(options_.engine.max_connections)}}};
        if (metrics_listener_)
            entry.details.emplace_back("metrics_port", std::to_string(metrics_listener_->endpoint().port()));
        log_.write(std::move(entry));
    }

    awaitable<void> obey_signals() {
        for (;;) {
            const int signal = co_await signals_.async_wait(asio::use_awaitable);
            if (signal != SIGHUP) break;
            reload_certificate();
        }
        shut_down();
    }

    void shut_down() {
        log_.write({Severity::info, "shutting down"});
        listener_.stop();
        runner_.shut_down();
    }

    void reload_certificate() {
        if (options_.tls_cert.empty()) return;
        try {
            router_.use_certificate(certificate_of(options_));
            log_.write({Severity::info, "certificate reloaded"});
        } catch (const std::runtime_error& failure) {
            log_.write({Severity::error, "the old certificate stays", {{"cause", failure.what()}}});
        }
    }

    Options options_;
    Log& log_;
    /// Other threads only post to it, so its sockets and timers need no locks.
    asio::io_context io_{BOOST_ASIO_CONCURRENCY_HINT_UNSAFE_IO};
    asio::signal_set signals_{io_, SIGINT, SIGTERM, SIGHUP};
    // What can refuse to start comes before the storage, so that such a start leaves no folder behind.
    std::shared_ptr<asio::ssl::context> first_certificate_ = certificate_of(options_);
    Listener listener_{io_, options_.listen, options_.port, log_};
    std::unique_ptr<Listener> metrics_listener_ =
        options_.metrics_port ? std::make_unique<Listener>(io_, options_.listen, *options_.metrics_port, log_)
                              : nullptr;
    Storage storage_{options_};
    SecureRandom random_;
    Engine engine_{options_.engine, random_, sha256};
    ConnectionTable connections_{io_, options_.timeouts};
    EngineRunner runner_{{.io = io_,
                          .engine = engine_,
                          .store = storage_.store,
                          .outputs = connections_,
                          .log = log_,
                          .on_stopped = [this] { on_runner_stopped(); }}};
    GameSite site_{{options_.public_url, options_.allowed_origins, access_of(options_)},
                   [this] { return runner_.is_healthy(); }};
    MetricsSite metrics_site_{access_of(options_), [this] { return runner_.metrics(); }};
    TransportRouter router_{
        connections_,
        [this](NewConnection incoming) { return serve_http(std::move(incoming), site_, connections_, log_); },
        {.max_connections = options_.engine.max_connections,
         .requires_tls = options_.requires_tls,
         .access = access_of(options_)},
        log_};
};

Server::Server(Options options, Log& log) {
    options.engine.max_connections = connections_that_fit(options.engine.max_connections);
    parts_ = std::make_unique<Parts>(std::move(options), log);
}

Server::~Server() = default;

int Server::run() { return parts_->run(); }

void Server::stop() { parts_->stop(); }

std::uint16_t Server::port() const { return parts_->port(); }

}  // namespace nim::server
