#include "client/model/link_watch.hpp"

#include <utility>

namespace nim::client {
namespace {

constexpr Millis answer_patience = std::chrono::seconds{8};
constexpr int first_pause_ms = 250;
constexpr int most_doublings = 4;

}  // namespace

void LinkWatch::expect(Due due, Time at) {
    due_ = due;
    at_ = at;
}

void LinkWatch::attempt_began(Time now) { expect(Due::give_up_attempt, now + answer_patience); }

void LinkWatch::heard(Time now) {
    failures_ = 0;
    down_since_.reset();
    expect(Due::ping, now + std::chrono::seconds{ping_seconds});
}

/// The pause is random so that a whole class does not come back in the same instant.
void LinkWatch::failed(Time now) {
    const int longest = first_pause_ms << failures_;
    failures_ = std::min(failures_ + 1, most_doublings);
    down_since_ = down_since_.value_or(now);
    expect(Due::new_attempt, now + Millis{random_.between(longest / 2, longest)});
}

LinkWatch::Due LinkWatch::take_due(Time now) {
    if (now < at_) return Due::nothing;
    const Due due = std::exchange(due_, Due::nothing);
    if (due == Due::ping) expect(Due::give_up_attempt, now + answer_patience);
    return due;
}

}  // namespace nim::client
