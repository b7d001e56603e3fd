#include "client/model/scenes/joining_scene.hpp"

#include <fmt/format.h>

#include "client/model/scenes/lobby_scene.hpp"
#include "client/model/scenes/room_scene.hpp"
#include "client/model/tournament/entrant_scene.hpp"
#include "client/model/tournament/host_scene.hpp"

namespace nim::client {

using namespace protocol;

JoiningScene::JoiningScene(SceneContext& context, Request request)
    : Scene{context}, request_{std::move(request)} {
    // If the answer is lost, the repeat gets the same seat by its nonce.
    if (auto* join = std::get_if<Join>(&request_))
        join->nonce = fmt::format("{:016x}{:016x}", context.random.next(), context.random.next());
}

void JoiningScene::receive(const Reply& reply) {
    if (const auto* error = std::get_if<Error>(&reply)) refused(*error);
    if (const auto* entered = std::get_if<Entered>(&reply)) go_to<EntrantScene>(*entered);
    if (const auto* watching = std::get_if<Watching>(&reply)) {
        if (watching->event)
            go_to<HostScene>(*watching->event, HostScene::Role::watcher);
        else
            go_to<RoomScene>(watching->room, std::nullopt, Perspective{});
    }
    if (const auto* hosting = std::get_if<Hosting>(&reply)) {
        context_.say("Tournament code: " + hosting->event.text(), Tone::transcript);
        context_.say("The host's key is saved on this machine. To host from another, type key to see it.");
        go_to<HostScene>(hosting->event, HostScene::Role::host, hosting->key);
    }
    const auto* joined = std::get_if<Joined>(&reply);
    if (joined == nullptr) return;
    if (!context_.options.is_local() && joined->seat == Seat::first)
        context_.say("Room code: " + joined->room.text(), Tone::transcript);
    const auto* create = std::get_if<Create>(&request_);
    const bool plays_both = context_.options.is_local() && create != nullptr && !create->settings.opponent;
    go_to<RoomScene>(joined->room, *joined, Perspective{joined->seat, plays_both});
}

void JoiningScene::refused(const Error& error) {
    const auto* resume = std::get_if<Resume>(&request_);
    if (resume != nullptr && error.reason == Reason::bad_token)
        context_.seats.forget({.token = resume->token});
    if (context_.options.command != Command::lobby) return context_.finish(1, error.message);
    context_.complain(error.message);
    go_to<LobbyScene>();
}

Quick quick_request(const GameOptions& options) {
    const bool names_rules = options.game || options.piles;
    return {names_rules ? std::optional{rules_for(options)} : std::nullopt, options.mode};
}

}  // namespace nim::client
