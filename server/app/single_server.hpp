#pragma once

#include "server/app/options.hpp"
#include "server/runtime/backend.hpp"
#include "server/runtime/engine_runner.hpp"
#include "server/store/sqlite/data_folder.hpp"
#include "server/store/sqlite/sqlite_store.hpp"

namespace nim::server {

/// The engine on the players' own event loop, with SQLite behind it.
class SingleServer final : public Backend {
public:
    /// Throws with the cause if the data folder cannot be used.
    SingleServer(asio::io_context& io, EngineOutputs& players, const Options& options, Random& random,
                 Log& log, OnStopped on_stopped);

    [[nodiscard]] EngineInputs& inputs() override { return runner_; }
    [[nodiscard]] bool is_healthy() const override { return runner_.is_healthy(); }
    [[nodiscard]] std::string metrics() override { return runner_.metrics(); }
    void shut_down() override { runner_.shut_down(); }

private:
    std::unique_ptr<DataFolder> folder_;
    SqliteDatabase database_;
    SqliteStore store_;
    Engine engine_;
    EngineRunner runner_;
};

}  // namespace nim::server
