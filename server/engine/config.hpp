#pragma once

#include "server/engine/types.hpp"

namespace nim::server {

inline constexpr Millis hello_timeout = std::chrono::seconds{10};

/// With someone connected.
inline constexpr std::size_t max_tournaments = 1000;

struct EngineConfig {
    /// How long a player waits for an absent opponent before a claim is allowed.
    Millis absence_timeout = std::chrono::seconds{120};
    std::size_t max_connections = 50'000;
    std::size_t max_rooms = 50'000;
};

}  // namespace nim::server
