#include "server/engine/scheduling/stall_clock.hpp"

#include <algorithm>

namespace nim::server {

Time StallClock::read(Time steady) {
    steady = std::max(steady, last_reading_);
    const Millis gap = steady - last_reading_;
    if (!std::exchange(is_idle_, false) && gap > stall_threshold) stands_until_ = steady + stall_threshold;
    const Millis running =
        std::min({steady, stands_from_, silent_from_}) - std::max(last_reading_, stands_until_);
    stood_for_ += gap - std::max(running, Millis{});
    last_reading_ = steady;
    return steady - stood_for_;
}

void StallClock::all_heard_at(Time steady, std::optional<Time> heard) {
    read(steady);
    const Time from = heard ? *heard + stall_threshold : Time::max();
    if (std::exchange(silent_from_, from) <= last_reading_ && from > last_reading_)
        stands_until_ = last_reading_ + stall_threshold;
}

void StallClock::commit_began(Time steady) {
    read(steady);
    stands_from_ = last_reading_ + stall_threshold;
}

void StallClock::commit_failed(Time steady) {
    read(steady);
    stands_from_ = std::min(stands_from_, last_reading_);
}

void StallClock::commit_ended(Time steady) {
    read(steady);
    if (last_reading_ >= std::exchange(stands_from_, Time::max()))
        stands_until_ = last_reading_ + stall_threshold;
}

}  // namespace nim::server
