#include "server/runtime/timer.hpp"

namespace nim::server {

Time steady_now() {
    return Time{std::chrono::floor<Millis>(std::chrono::steady_clock::now().time_since_epoch())};
}

void Timer::wake_by(std::optional<Time> time) {
    if (!time || (set_for_ && *set_for_ <= *time)) return;
    set_for_ = time;
    timer_.expires_at(asio::steady_timer::time_point{time->time_since_epoch()});
    timer_.async_wait([this](error_code cancelled) {
        if (cancelled) return;
        set_for_.reset();
        on_time_();
    });
}

}  // namespace nim::server
