#include "server/engine/scheduling/deadlines.hpp"

namespace nim::server {

void Deadlines::set(const Owner& owner, std::optional<Time> time) {
    if (const auto old = by_owner_.find(owner); old != by_owner_.end()) {
        by_time_.erase({old->second, owner});
        by_owner_.erase(old);
    }
    if (!time) return;
    by_owner_.emplace(owner, *time);
    by_time_.emplace(*time, owner);
}

std::optional<Owner> Deadlines::take_due(Time now) {
    if (by_time_.empty() || by_time_.begin()->first > now) return std::nullopt;
    Owner owner = by_time_.begin()->second;
    set(owner, std::nullopt);
    return owner;
}

std::optional<Time> Deadlines::next() const {
    return by_time_.empty() ? std::nullopt : std::optional{by_time_.begin()->first};
}

std::optional<Time> earlier(std::optional<Time> one, std::optional<Time> another) {
    return one && (!another || *one < *another) ? one : another;
}

}  // namespace nim::server
