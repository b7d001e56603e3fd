#include "server/engine/call.hpp"

#include <nim/protocol/text.hpp>

namespace nim::server {

std::optional<std::string> clean_title(const std::string& title) {
    if (title.find_first_not_of(' ') == std::string::npos) return "";
    return protocol::clean_name(title, protocol::max_title_length);
}

MaybeError check_nonce(const std::optional<std::string>& nonce) {
    using protocol::max_nonce_bytes;
    using protocol::min_nonce_bytes;
    if (!nonce || (nonce->size() >= min_nonce_bytes && nonce->size() <= max_nonce_bytes)) return std::nullopt;
    return Error{Reason::bad_request, "nonce must be a string of " + std::to_string(min_nonce_bytes) +
                                          " to " + std::to_string(max_nonce_bytes) + " bytes."};
}

SecretHash nonce_hash(const World& world, const protocol::CodeAndPass& typed,
                      const std::optional<std::string>& nonce) {
    return nonce ? world.hash(typed.code.text() + (typed.pass ? typed.pass->text() : "") + ' ' + *nonce)
                 : SecretHash{};
}

MaybeError check_free(const Session& session) {
    if (session.assignment != nullptr)
        return Error{Reason::already_in_room,
                     "You are in assignment " + session.assignment->code().text() + ". Leave it first."};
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
    if (session.room == nullptr && session.student != 0)
        return Error{Reason::not_playing, "You are not in a run just now."};
    if (session.is_nowhere()) return not_in_room;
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
