#include "server/engine/scheduling/guess_guard.hpp"

namespace nim::server {

/// Once the table is full, further addresses share the account "".
std::string GuessGuard::account_for(const std::string& address, Time now) {
    if (now >= next_sweep_) {
        std::erase_if(paid_off_at_, [&](const auto& entry) { return entry.second <= now; });
        next_sweep_ = now + std::chrono::minutes{1};
    }
    return paid_off_at_.size() < max_addresses || paid_off_at_.contains(address) ? address : "";
}

bool GuessGuard::admit(const std::string& address, ConnectionId connection, Time now) {
    const std::string account = account_for(address, now);
    Time& paid_off_at = paid_off_at_[account];
    if (paid_off_at - now <= (budget - 1) * refill_time) {
        paid_off_at = std::max(paid_off_at, now) + refill_time;
        return true;
    }
    if (lines_.empty()) next_turn_ = now + line_pace;
    const auto line = lines_.try_emplace(account).first;
    places_[connection] = {line, line->second.insert(line->second.end(), connection)};
    return false;
}

std::optional<ConnectionId> GuessGuard::refund(const std::string& address, Time now) {
    const auto account = paid_off_at_.find(account_for(address, now));
    if (account == paid_off_at_.end()) return std::nullopt;
    if (const auto line = lines_.find(account->first); line != lines_.end()) {
        const ConnectionId first = line->second.front();
        forget(first);
        return first;
    }
    account->second -= refill_time;
    if (account->second <= now) paid_off_at_.erase(account);
    return std::nullopt;
}

void GuessGuard::forget(ConnectionId connection) {
    const auto place = places_.extract(connection);
    if (place.empty()) return;
    const auto [line, entry] = place.mapped();
    line->second.erase(entry);
    if (line->second.empty()) lines_.erase(line);
}

std::vector<ConnectionId> GuessGuard::take_due(Time now) {
    std::vector<ConnectionId> due;
    if (now < next_turn_) return due;
    due.reserve(lines_.size());
    for (const auto& [account, line] : lines_) due.push_back(line.front());
    for (const ConnectionId connection : due) forget(connection);
    next_turn_ = now + line_pace;
    return due;
}

}  // namespace nim::server
