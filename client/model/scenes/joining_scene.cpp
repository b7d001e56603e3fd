#include "client/model/scenes/joining_scene.hpp"

#include "client/model/assignment/student_scene.hpp"
#include "client/model/scenes/lobby_scene.hpp"
#include "client/model/scenes/room_scene.hpp"
#include "client/model/tournament/entrant_scene.hpp"
#include "client/model/tournament/host_scene.hpp"
#include "client/model/tournament/key_scene.hpp"

namespace nim::client {

using namespace protocol;

namespace {

std::optional<SavedSeat> saved_assignment(SceneContext& context, const std::string& code) {
    for (const SavedSeat& seat : context.seats.free_seats())
        if (seat.is_assignment && Code::parse(seat.code) == Code::parse(code) &&
            Answer{seat.name}.phrase() == Answer{context.options.shown_name()}.phrase())
            return seat;
    return std::nullopt;
}

}  // namespace

JoiningScene::JoiningScene(SceneContext& context, Request request)
    : Scene{context}, request_{std::move(request)} {
    if (const auto* join = std::get_if<Join>(&request_))
        if (const auto seat = saved_assignment(context, join->code)) {
            context.options.name = seat->name;
            request_ = Resume{seat->token};
        }
    if (auto* join = std::get_if<Join>(&request_)) join->nonce = context.new_nonce();
}

void JoiningScene::receive(const Reply& reply) {
    if (const auto* error = std::get_if<Error>(&reply)) refused(*error);
    if (const auto* entered = std::get_if<Entered>(&reply)) {
        if (entered->assignment == true)
            go_to<StudentScene>(*entered);
        else
            go_to<EntrantScene>(*entered);
    }
    if (const auto* watching = std::get_if<Watching>(&reply)) {
        if (watching->event)
            go_to<HostScene>(*watching->event);
        else
            go_to<RoomScene>(watching->room, std::nullopt, Perspective{});
    }
    if (const auto* hosting = std::get_if<Hosting>(&reply)) {
        announce(context_, *hosting, "Tournament");
        go_to<KeyScene>(hosting->key);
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
