#include "server/engine/rooms/lobby.hpp"

#include <charconv>

namespace nim::server {
namespace {

constexpr std::size_t page_size = 50;
constexpr std::uint64_t under_way = std::uint64_t{1} << 63;

/// A `quick` may name the rules, the mode, both or neither.
std::array<std::string, 4> requests_that_fit(const protocol::RoomSettings& settings) {
    using protocol::Quick;
    return {encode(Quick{}), encode(Quick{.rules = settings.rules}), encode(Quick{.mode = settings.mode}),
            encode(Quick{.rules = settings.rules, .mode = settings.mode})};
}

}  // namespace

void Lobby::update(Room& room) {
    const bool is_listed = room.has_player() && !room.settings().is_private;
    const bool waits = room.status() == protocol::Status::waiting;
    if (const auto old = ranks_.find(room.code()); old != ranks_.end()) {
        if (is_listed && waits == (old->second < under_way)) return;
        listed_.erase(old->second);
        if (old->second < under_way && room.is_by_quick())
            for (std::string& request : requests_that_fit(room.settings()))
                quick_.erase({std::move(request), old->second});
        ranks_.erase(old);
    }
    if (!is_listed) return;
    const Rank rank = ++arrivals_ | (waits ? 0 : under_way);
    ranks_.emplace(room.code(), rank);
    listed_.emplace(rank, &room);
    if (waits && room.is_by_quick())
        for (std::string& request : requests_that_fit(room.settings()))
            quick_.emplace(std::pair{std::move(request), rank}, &room);
}

std::optional<protocol::Rooms> Lobby::page(const std::optional<std::string>& after,
                                           const RoomContext& context) const {
    Rank last = 0;
    if (after) {
        const char* end = after->data() + after->size();
        const auto [stop, error] = std::from_chars(after->data(), end, last);
        if (error != std::errc{} || stop != end) return std::nullopt;
    }
    protocol::Rooms page;
    auto entry = listed_.upper_bound(last);
    for (; entry != listed_.end() && page.rooms.size() < page_size; ++entry) {
        protocol::State state = entry->second->state(context);
        page.rooms.push_back(
            {state.room, state.status, std::move(state.rules), state.mode, std::move(state.players)});
        last = entry->first;
    }
    if (entry != listed_.end()) page.next = std::to_string(last);
    return page;
}

Room* Lobby::match(const protocol::Quick& wish) const {
    const std::string request = encode(wish);
    const auto oldest = quick_.lower_bound({request, 0});
    return oldest != quick_.end() && oldest->first.first == request ? oldest->second : nullptr;
}

}  // namespace nim::server
