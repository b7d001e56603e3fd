#pragma once

#include <nim/random.hpp>

#include "client/model/view.hpp"

namespace nim::client {

/// When to ping, when silence means that the link is dead, and when to try again.
class LinkMonitor {
public:
    enum class Due : std::uint8_t { nothing, ping, give_up_attempt, new_attempt };

    static constexpr int ping_seconds = 5;

    explicit LinkMonitor(Random& random) : random_{random} {}

    void attempt_began(Time now);
    /// The server has answered a hello or a ping.
    void heard(Time now);
    void failed(Time now);

    [[nodiscard]] Due take_due(Time now);
    [[nodiscard]] std::optional<Time> deadline() const {
        return due_ == Due::nothing ? std::nullopt : std::optional{at_};
    }
    /// Empty while the link is up, and before it has first failed.
    [[nodiscard]] std::optional<Time> down_since() const { return down_since_; }

private:
    void expect(Due due, Time at);

    Random& random_;
    Due due_ = Due::nothing;
    Time at_;
    int failures_ = 0;
    std::optional<Time> down_since_;
};

}  // namespace nim::client
