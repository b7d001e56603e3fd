#include "server/engine/admin/admin_requests.hpp"

#include "server/engine/admin/closing.hpp"
#include "server/engine/admin/erasing.hpp"
#include "server/engine/admin/listing.hpp"

namespace nim::server {
namespace {

using protocol::AdminAction;

MaybeError check_admin_key(const Call& call, const std::string& key) {
    World& world = call.world;
    if (world.config.admin_key.empty())
        return Error{Reason::not_allowed,
                     "This server takes no admin requests. --admin-key-file turns them on."};
    if (are_equal(world.hash(key), world.hash(world.config.admin_key))) return std::nullopt;
    world.log({Severity::warning, "wrong admin key", {{"address", call.session.address}}});
    return Error{Reason::bad_token, "That is not this server's admin key."};
}

/// A `dry_run` that `close` passed over would do real harm.
MaybeError check_admin_fields(const protocol::Admin& request) {
    struct Field {
        std::string_view name;
        bool is_given;
        AdminAction action;
        bool is_required;
    };
    const std::string action{word_for(request.action)};
    for (const Field& field : {Field{"after", request.after.has_value(), AdminAction::list, false},
                               Field{"code", request.code.has_value(), AdminAction::close, true},
                               Field{"name", request.name.has_value(), AdminAction::erase, true},
                               Field{"dry_run", request.dry_run, AdminAction::erase, false}}) {
        const bool belongs = field.action == request.action;
        if (belongs ? field.is_given || !field.is_required : !field.is_given) continue;
        return Error{
            Reason::bad_request,
            std::string{action}.append(belongs ? " needs a " : " takes no ").append(field.name) + "."};
    }
    return std::nullopt;
}

}  // namespace

MaybeError handle(const Call& call, const protocol::Admin& request) {
    if (auto refusal = check_admin_key(call, request.key)) return refusal;
    if (auto refusal = check_admin_fields(request)) return refusal;
    if (request.action == AdminAction::close) return start_closing(call, *request.code);
    if (request.action == AdminAction::erase) return start_erasing(call, *request.name, request.dry_run);
    return list_in_use(call, request.after);
}

}  // namespace nim::server
