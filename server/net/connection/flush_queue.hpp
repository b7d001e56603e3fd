#pragma once

#include <deque>
#include <unordered_set>

#include "server/engine/delivery.hpp"

namespace nim::server {

/// Connections with output that can wait a moment, in order of arrival and each only once.
class FlushQueue {
public:
    void add(ConnectionId connection) {
        if (members_.insert(connection).second) order_.push_back(connection);
    }

    /// It must not be empty.
    ConnectionId take() {
        const ConnectionId first = order_.front();
        order_.pop_front();
        members_.erase(first);
        return first;
    }

    [[nodiscard]] bool empty() const { return order_.empty(); }

private:
    std::deque<ConnectionId> order_;
    std::unordered_set<ConnectionId> members_;
};

}  // namespace nim::server
