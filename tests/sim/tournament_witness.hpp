#pragma once

#include <map>

#include "server/engine/storage/store.hpp"
#include "tests/support/peer.hpp"

namespace nim::test {

/// Holds each event's stored books against its stored games, and against the standings that anyone was shown.
class EventWitness {
public:
    void saw(const Reply& reply);
    void check_store(server::Store& store) const;
    [[nodiscard]] std::vector<Code> running_events(server::Store& store) const;

private:
    std::map<Code, Standings> seen_;
};

}  // namespace nim::test
