#pragma once

#include <map>

#include <nim/protocol/error.hpp>

namespace nim::server {

struct Totals {
    std::uint64_t moves = 0;
    std::uint64_t games = 0;
    std::uint64_t failed_queries = 0;
    std::map<protocol::Reason, std::uint64_t> refusals;
};

struct Stats {
    std::size_t connections = 0;
    std::size_t rooms = 0;
    std::size_t solver_jobs = 0;
    /// Entries in every table that the engine keeps for connections and rooms. 0 once everyone has gone.
    std::size_t entries = 0;
    Totals totals;
};

}  // namespace nim::server
