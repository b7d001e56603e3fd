#include <csignal>
#include <iostream>

#include "server/app/backup_commands.hpp"
#include "server/app/health_check.hpp"
#include "server/app/import_command.hpp"
#include "server/app/server.hpp"

namespace nim::server {
namespace {

int run(const Options& options, Log& log) {
    try {
        if (options.checks_health)
            check_health(options);
        else if (!options.backup_to.empty())
            make_backup(options);
        else if (!options.restore_from.empty())
            restore_backup(options);
        else if (!options.import_from.empty())
            import_data(options);
        else
            return Server{options, log}.run();
        return 0;
    } catch (const std::exception& failure) {
        if (options.log_format == LogFormat::json)
            log.write({Severity::error, "stopped", {{"cause", failure.what()}}});
        else
            std::cerr << "nim-server: " << failure.what() << '\n';
        return 1;
    }
}

}  // namespace
}  // namespace nim::server

int main(int argc, char** argv) {
    using namespace nim::server;
    // A log reader that has gone, or a limit on file size, must be an error to handle rather than sudden
    // death.
    std::signal(SIGPIPE, SIG_IGN);
    std::signal(SIGXFSZ, SIG_IGN);

    const auto parsed = parse_options(argc, argv);
    if (const int* status = std::get_if<int>(&parsed)) return *status;
    const auto& options = std::get<Options>(parsed);
    Log log{options.log_level, options.log_format};
    const int status = run(options, log);
    log.close(status);
    return status;
}
