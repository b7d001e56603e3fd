// What every request's handler is given, and the refusals that several share.
//
// A handler runs only once all that it needs is in memory, so none of them waits.
#pragma once

#include "server/engine/world.hpp"

namespace nim::server {

/// One request being handled.
struct Call {
    World& world;
    Session& session;
    const protocol::RequestId& id;

    void reply(const protocol::Reply& message) const { world.send(session.id, message, id); }
    /// Blocks the connection until a job answers it.
    [[nodiscard]] Asker defer() const {
        session.is_blocked = true;
        return {.connection = session.id, .id = id};
    }
};

inline const Error no_such_room{Reason::no_such_room, "No room has that code."};
inline const Error no_such_tournament{Reason::no_such_room, "No tournament has that code."};
/// The same for every code, or it would tell which codes exist.
inline const Error bad_token{Reason::bad_token,
                             "That token holds no seat. The game may have expired. In a tournament or an "
                             "assignment, the host can give you a pass."};
inline const Error not_in_room{Reason::not_in_room, "You are not in a room."};

inline const Error wrong_pass{Reason::no_such_room, "That pass is wrong, or has been used."};
inline const Error bad_title{Reason::bad_request,
                             "title must be up to " + std::to_string(protocol::max_title_length) +
                                 " characters, with no control or text-direction characters."};

/// A title may be empty. `nullopt` if it cannot be used.
[[nodiscard]] std::optional<std::string> clean_title(const std::string& title);
[[nodiscard]] MaybeError check_nonce(const std::optional<std::string>& nonce);
/// All zeros without a nonce.
[[nodiscard]] SecretHash nonce_hash(const World& world, const protocol::CodeAndPass& typed,
                                    const std::optional<std::string>& nonce);

[[nodiscard]] MaybeError check_free(const Session& session);
[[nodiscard]] MaybeError check_seated(const Session& session);
/// Whether the store has space for something new.
[[nodiscard]] MaybeError check_store(const World& world, const std::string& what);
[[nodiscard]] MaybeError check_rules(const Rules& rules);

}  // namespace nim::server
