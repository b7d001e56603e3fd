#include "server/engine/call.hpp"

namespace nim::server {

MaybeError check_free(const Session& session) {
    if (session.tournament != nullptr)
        return Error{Reason::already_in_room,
                     "You are in tournament " + session.tournament->code().text() + ". Leave it first."};
    if (session.room == nullptr) return std::nullopt;
    return Error{Reason::already_in_room,
                 "You are in room " + session.room->code().text() + ". Leave it first."};
}

MaybeError check_seated(const Session& session) {
    if (session.room == nullptr && session.entrant != 0)
        return Error{Reason::not_playing, "You are not in a match just now."};
    if (session.room == nullptr && session.tournament == nullptr) return not_in_room;
    if (!session.seat) return Error{Reason::not_allowed, "You are only watching."};
    return std::nullopt;
}

MaybeError check_store(const World& world, const std::string& what) {
    return world.codes.is_store_full() ? MaybeError{store_full(what)} : std::nullopt;
}

MaybeError check_rules(const Rules& rules) {
    const auto fault = find_fault(rules);
    return fault ? MaybeError{{Reason::bad_rules, "rules." + *fault}} : std::nullopt;
}

}  // namespace nim::server
