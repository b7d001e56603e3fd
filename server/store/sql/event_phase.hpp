#pragma once

#include <cstdint>

namespace nim::server {

/// Decides how long a row of `events`, a tournament or an assignment, is kept once nobody is in it. The
/// numbers are stored.
/// A new one must be added to the lists in sql_store.cpp.
enum class EventPhase : std::uint8_t {
    /// These two never had a round to play, whether they are open or the host has ended them.
    never_entered = 0,
    never_started = 1,
    running = 2,
    finished = 3,
    assignment_unjoined = 4,
    assignment_joined = 5,
    assignment_played = 6,
    assignment_ended = 7,
};

}  // namespace nim::server
