// What passes between the engine and the connections. It includes nothing of rooms or storage.
#pragma once

#include "server/engine/types.hpp"

namespace nim::server {

struct Delivery {
    ConnectionId to{};
    Line line;
    bool then_close = false;
};

/// Whether a connection's next request may be read now, or only once it is unblocked.
enum class Flow : std::uint8_t { go_on, wait };

}  // namespace nim::server
