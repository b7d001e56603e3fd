#pragma once

#include <set>
#include <unordered_map>

#include "server/engine/types.hpp"

namespace nim::server {

/// At most one deadline for each owner.
class Deadlines {
public:
    /// Replaces the owner's deadline; `nullopt` cancels it.
    void set(const Owner& owner, std::optional<Time> time);

    [[nodiscard]] std::optional<Owner> take_due(Time now);
    [[nodiscard]] std::optional<Time> next() const;
    [[nodiscard]] std::size_t size() const { return by_owner_.size(); }

private:
    std::set<std::pair<Time, Owner>> by_time_;
    std::unordered_map<Owner, Time> by_owner_;
};

[[nodiscard]] std::optional<Time> earlier(std::optional<Time> one, std::optional<Time> another);

}  // namespace nim::server
