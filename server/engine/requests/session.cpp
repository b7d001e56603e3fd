#include "server/engine/requests/session.hpp"

#include <nim/protocol/text.hpp>

#include "server/engine/names.hpp"

namespace nim::server {

using namespace protocol;

MaybeError handle(const Call& call, const Hello& hello) {
    if (!call.session.name.empty())
        return Error{Reason::not_allowed, "This connection has said hello already."};
    if (hello.protocol != version)
        return Error{Reason::unsupported_protocol,
                     "This server speaks protocol " + std::to_string(version) + "."};
    auto name = clean_name(hello.name);
    if (!name) return Error{Reason::bad_name, std::string{name_rule}};
    if (is_blank(*name)) return Error{Reason::bad_name, "A name needs a character that can be seen."};
    call.session.name = std::move(*name);
    call.world.deadlines.set(call.session.id, std::nullopt);
    call.reply(Welcome{version, "nim-server " NIM_VERSION});
    return std::nullopt;
}

MaybeError handle(const Call& call, const Ping& /*ping*/) {
    call.reply(Pong{});
    return std::nullopt;
}

}  // namespace nim::server
