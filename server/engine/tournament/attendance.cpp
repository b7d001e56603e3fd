#include "server/engine/tournament/attendance.hpp"

#include "server/engine/scheduling/deadlines.hpp"

namespace nim::server {
namespace {

constexpr Millis ping_grace = std::chrono::seconds{3};
/// By then TCP has closed the connections that are dead, so the rest are only silent.
constexpr Millis longest_hush = std::chrono::seconds{75};

}  // namespace

void Attendance::arrive(int entrant, Visit visit, Time now) {
    visits_.insert_or_assign(entrant, std::move(visit));
    last_heard_ = now;
}

void Attendance::depart(int entrant, Time now) {
    visits_.erase(entrant);
    left_at_[entrant] = awake_time(now);
}

void Attendance::forgive(Time now) {
    left_at_.clear();
    all_left_at_ = awake_time(now);
}

bool Attendance::heard(int entrant, std::optional<Millis> pings_every, Time now) {
    last_heard_ = now;
    const bool is_new_promise =
        pings_every && std::exchange(visits_.at(entrant).pings_every, pings_every) != pings_every;
    return is_hushed_ || is_new_promise;
}

std::optional<Time> Attendance::hush_begins() const {
    std::optional<Time> begins;
    for (const auto& [entrant, visit] : visits_)
        if (visit.pings_every) begins = earlier(begins, last_heard_ + *visit.pings_every + ping_grace);
    return begins;
}

void Attendance::refresh(bool is_paused, Time now) {
    const auto hush = hush_begins();
    is_hushed_ = hush && *hush <= now && now < *hush + longest_hush;
    awake_before_ = awake_time(now);
    awake_since_ = now;
    is_awake_ = !is_paused && !is_hushed_ && !visits_.empty();
}

const Attendance::Visit* Attendance::visit_of(int entrant) const {
    const auto found = visits_.find(entrant);
    return found == visits_.end() ? nullptr : &found->second;
}

Millis Attendance::time_away(int entrant, Time now) const {
    const auto found = left_at_.find(entrant);
    return awake_time(now) - (found == left_at_.end() ? all_left_at_ : found->second);
}

bool Attendance::is_long_gone(int entrant, Time now) const {
    return !visits_.contains(entrant) && time_away(entrant, now) >= hold_;
}

std::optional<Time> Attendance::gone_at(int entrant, Time now) const {
    if (!is_awake_ || visits_.contains(entrant) || is_long_gone(entrant, now)) return std::nullopt;
    return now + hold_ - time_away(entrant, now);
}

std::optional<Time> Attendance::deadline(Time now) const {
    const auto hush = hush_begins();
    if (!hush || now >= *hush + longest_hush) return std::nullopt;
    return now < *hush ? *hush : *hush + longest_hush;
}

}  // namespace nim::server
