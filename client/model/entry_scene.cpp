#include "client/model/entry_scene.hpp"

#include "client/model/entrant_scene.hpp"
#include "client/model/host_scene.hpp"
#include "client/model/lobby_scene.hpp"
#include "client/model/room_scene.hpp"

namespace nim::client {

using namespace protocol;

void EntryScene::receive(const Reply& reply) {
    if (const auto* error = std::get_if<Error>(&reply)) refused(*error);
    if (const auto* entered = std::get_if<Entered>(&reply)) go_to<EntrantScene>(*entered);
    if (const auto* watching = std::get_if<Watching>(&reply)) {
        if (watching->event)
            go_to<HostScene>(*watching->event, HostScene::Role::watcher);
        else
            go_to<RoomScene>(watching->room, std::nullopt);
    }
    if (const auto* hosting = std::get_if<Hosting>(&reply)) {
        stage_.say("Tournament code: " + hosting->event.text(), Tone::standing);
        stage_.say("The host's key is saved on this machine. To host from another, type key to see it.");
        go_to<HostScene>(hosting->event, HostScene::Role::host, hosting->key);
    }
    const auto* joined = std::get_if<Joined>(&reply);
    if (joined == nullptr) return;
    if (!stage_.wishes.is_local() && joined->seat == Seat::first)
        stage_.say("Room code: " + joined->room.text(), Tone::standing);
    go_to<RoomScene>(joined->room, *joined);
}

void EntryScene::refused(const Error& error) {
    const auto* resume = std::get_if<Resume>(&request_);
    if (resume != nullptr && error.reason == Reason::bad_token) stage_.seats.forget({.token = resume->token});
    if (stage_.wishes.errand != Errand::lobby) return stage_.finish(1, error.message);
    stage_.complain(error.message);
    go_to<LobbyScene>();
}

Quick quick_request(const GameWishes& wishes) {
    const bool names_rules = wishes.game || wishes.piles;
    return {names_rules ? std::optional{rules_for(wishes)} : std::nullopt, wishes.mode};
}

}  // namespace nim::client
