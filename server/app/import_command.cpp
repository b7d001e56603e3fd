#include "server/app/import_command.hpp"

#include <iostream>

#include "server/runtime/timer.hpp"
#include "server/store/postgres/import.hpp"

namespace nim::server {

void import_data(const Options& options) {
    std::cout << "Reading " << options.import_from << ".\n" << std::flush;
    Time shown_at = steady_now();
    const auto show = [&](const ImportProgress& progress) {
        if (progress.rows_copied < progress.rows && steady_now() - shown_at < std::chrono::seconds{1}) return;
        shown_at = steady_now();
        std::cout << progress.table << ": " << progress.rows_copied << " of " << progress.rows << " rows\n"
                  << std::flush;
    };
    try {
        import_folder(options.import_from, options.database_url, show);
    } catch (const std::runtime_error& failure) {
        throw std::runtime_error{"cannot import " + options.import_from +
                                 " into the database: " + failure.what()};
    }
    std::cout << "Imported. Start the nodes with the same --database.\n";
}

}  // namespace nim::server
