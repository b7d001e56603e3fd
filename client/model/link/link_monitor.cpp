#include "client/model/link/link_monitor.hpp"

#include <utility>

namespace nim::client {
namespace {

constexpr Millis reply_timeout = std::chrono::seconds{8};
constexpr int first_delay_ms = 250;
constexpr int max_doublings = 4;

}  // namespace

void LinkMonitor::expect(Due due, Time at) {
    due_ = due;
    at_ = at;
}

void LinkMonitor::attempt_began(Time now) { expect(Due::give_up_attempt, now + reply_timeout); }

void LinkMonitor::heard(Time now) {
    failures_ = 0;
    down_since_.reset();
    expect(Due::ping, now + std::chrono::seconds{ping_seconds});
}

/// The pause is random so that a whole class does not come back in the same instant.
void LinkMonitor::failed(Time now) {
    const int longest = first_delay_ms << failures_;
    failures_ = std::min(failures_ + 1, max_doublings);
    down_since_ = down_since_.value_or(now);
    expect(Due::new_attempt, now + Millis{random_.between(longest / 2, longest)});
}

LinkMonitor::Due LinkMonitor::take_due(Time now) {
    if (now < at_) return Due::nothing;
    const Due due = std::exchange(due_, Due::nothing);
    if (due == Due::ping) expect(Due::give_up_attempt, now + reply_timeout);
    return due;
}

}  // namespace nim::client
