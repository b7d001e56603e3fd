#pragma once

#include <map>
#include <mutex>

#include "server/engine/log_entry.hpp"
#include "server/engine/types.hpp"

namespace spdlog {
class logger;
namespace details {
class thread_pool;
}
}  // namespace spdlog

namespace nim::server {

constexpr auto spellings(Severity) {
    using enum Severity;
    return std::to_array<Spelling<Severity>>(
        {{debug, "debug"}, {info, "info"}, {warning, "warning"}, {error, "error"}});
}

enum class LogFormat : std::uint8_t { text, json };

constexpr auto spellings(LogFormat) {
    return std::to_array<Spelling<LogFormat>>({{LogFormat::text, "text"}, {LogFormat::json, "json"}});
}

/// One line, without its ending. No detail can break out of its field or steer a terminal.
[[nodiscard]] std::string format_entry(const LogEntry& entry, WallTime time, LogFormat format);

/// Lets only so many lines of each kind through, so that no client can flood the log.
class LogQuota {
public:
    static constexpr int burst = 500;
    static constexpr Millis refill_time{200};

    /// Nothing if the line must be dropped; else how many of its kind were dropped since the last.
    [[nodiscard]] std::optional<std::uint64_t> spend(std::string_view kind, Time now);

private:
    struct Account {
        Time paid_off_at;
        std::uint64_t dropped = 0;
    };

    std::map<std::string_view, Account> accounts_;
};

/// Writes to standard error from a thread of its own, and drops lines rather than wait for a slow reader.
class Log {
public:
    Log(Severity least, LogFormat format);
    Log(const Log&) = delete;
    Log& operator=(const Log&) = delete;
    ~Log();

    /// From any thread.
    void write(LogEntry entry);
    /// Writes what is queued. If nobody reads it, the process ends here with this status rather than hang.
    void close(int exit_status);

private:
    Severity least_;
    LogFormat format_;
    std::mutex quota_mutex_;
    LogQuota quota_;
    std::shared_ptr<spdlog::details::thread_pool> thread_;
    std::shared_ptr<spdlog::logger> logger_;
};

}  // namespace nim::server
