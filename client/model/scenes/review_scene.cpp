#include "client/model/scenes/review_scene.hpp"

#include "client/model/scenes/joining_scene.hpp"
#include "client/model/scenes/lobby_scene.hpp"

namespace nim::client {

void ReviewScene::receive(const protocol::Reply& reply) {
    replay_.receive(reply);
    close_if_done();
}

void ReviewScene::answer(const Answer& answer) {
    replay_.answer(answer);
    close_if_done();
}

void ReviewScene::close_if_done() {
    if (!replay_.is_done()) return;
    if (replay_.practice())
        go_to<JoiningScene>(protocol::Create{*replay_.practice()});
    else if (context_.options.command == Command::lobby)
        go_to<LobbyScene>();
    else
        context_.finish(replay_.failure() ? 1 : 0, replay_.failure().value_or(""));
}

}  // namespace nim::client
