// What the engine asks of the program around it.
#pragma once

#include <memory>

#include "server/engine/storage/store.hpp"

namespace nim::server {

struct World;

/// An encoded message with its LF, shared by all who get it.
using Line = std::shared_ptr<const std::string>;

struct Delivery {
    ConnectionId to;
    Line line;
    bool then_close = false;
};

/// A job's result. It is handed back to `Engine::job_done`, on the engine's thread.
using Sequel = std::function<void(World&)>;
/// Jobs share nothing with the engine, so any thread may run them.
using StoreJob = std::function<Sequel(Store&)>;
using SolverJob = std::function<Sequel()>;

enum class Severity : std::uint8_t { debug, info, warning, error };

/// A line for the operator's log. The details may hold players' text, and never a secret.
struct LogEntry {
    Severity severity = Severity::info;
    std::string_view what;
    std::vector<std::pair<std::string_view, std::string>> details = {};
};

struct Effects {
    std::vector<Record> records;
    /// To be sent in order, and not before every record so far is durable.
    std::vector<Delivery> deliveries;
    /// To be run after every record so far is committed.
    std::vector<StoreJob> store_jobs;
    std::vector<SolverJob> solver_jobs;
    /// Connections that were told to wait, and whose next request may now be read.
    std::vector<ConnectionId> unblocked;
    std::vector<LogEntry> log;
};

}  // namespace nim::server
