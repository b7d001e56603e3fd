#include "server/app/health_check.hpp"

#include <boost/asio/ip/tcp.hpp>

namespace nim::server {

void check_health(const Options& options) {
    boost::asio::ip::tcp::iostream server;
    server.expires_after(std::chrono::seconds{3});
    server.connect(options.listen.empty() ? "127.0.0.1" : options.listen, std::to_string(options.port));
    server << "GET /healthz HTTP/1.0\r\n\r\n" << std::flush;
    std::string version;
    int status = 0;
    server >> version >> status;
    if (status != 200)
        throw std::runtime_error{"the server is not healthy: " + (server
                                                                      ? "it answers " + std::to_string(status)
                                                                      : server.error().message())};
}

}  // namespace nim::server
