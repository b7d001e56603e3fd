#pragma once

#include <map>
#include <unordered_map>

#include "server/engine/rooms/room.hpp"

namespace nim::server {

/// The public rooms that have a player connected: those that wait first, and each kind oldest first.
class Lobby {
public:
    /// Call it after every change to a room. A room without a player is taken out, so it may then be
    /// destroyed.
    void update(Room& room);

    /// `nullopt` if `after` is no page's `next`.
    [[nodiscard]] std::optional<protocol::Rooms> page(const std::optional<std::string>& after,
                                                      const RoomContext& context) const;
    /// Null if nobody waits for such a game.
    [[nodiscard]] Room* match(const protocol::Quick& wish) const;
    [[nodiscard]] std::size_t size() const { return listed_.size() + ranks_.size() + quick_.size(); }

private:
    /// A room's turn of arrival, with the top bit set once it no longer waits.
    using Rank = std::uint64_t;

    std::map<Rank, Room*> listed_;
    /// The rooms that wait by `quick`, under each of the requests that they fit, as encoded.
    std::map<std::pair<std::string, Rank>, Room*> quick_;
    std::unordered_map<Code, Rank> ranks_;
    Rank arrivals_ = 0;
};

}  // namespace nim::server
