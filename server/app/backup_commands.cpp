#include "server/app/backup_commands.hpp"

#include <iostream>

#include <unistd.h>

#include "server/store/sqlite/backup.hpp"

namespace nim::server {
namespace {

constexpr std::string_view standard_stream = "-";

/// A terminal would change the bytes, and `docker exec` provides one even when its own output goes to a file.
void refuse_terminal(int descriptor) {
    if (::isatty(descriptor) != 0)
        throw std::runtime_error{"it is a terminal. Redirect it, and give docker compose the flag -T."};
}

}  // namespace

void make_backup(const Options& options) {
    const bool is_streamed = options.backup_to == standard_stream;
    try {
        if (is_streamed) {
            refuse_terminal(STDOUT_FILENO);
            back_up(options.data, std::cout);
            return;
        }
        back_up(options.data, options.backup_to);
    } catch (const std::runtime_error& failure) {
        throw std::runtime_error{"cannot back up " + options.data + " into " +
                                 (is_streamed ? "standard output" : options.backup_to) + ": " +
                                 failure.what()};
    }
    std::cout << "Copied the games into " << options.backup_to << ". --restore brings them back.\n";
}

void restore_backup(const Options& options) {
    const bool is_streamed = options.restore_from == standard_stream;
    try {
        if (is_streamed) refuse_terminal(STDIN_FILENO);
        const auto replaced =
            is_streamed ? restore(options.data, std::cin) : restore(options.data, options.restore_from);
        std::cout << "Restored the games in " << options.data << ".\n";
        if (replaced)
            std::cout << "The data that was there is now in " << replaced->string()
                      << ". Delete it once you are sure.\n";
    } catch (const std::runtime_error& failure) {
        throw std::runtime_error{"cannot restore " + options.data + " from " +
                                 (is_streamed ? "standard input" : options.restore_from) + ": " +
                                 failure.what()};
    }
}

}  // namespace nim::server
