#include "client/model/review_scene.hpp"

#include "client/model/lobby_scene.hpp"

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
    if (stage_.wishes.errand == Errand::lobby)
        go_to<LobbyScene>();
    else
        stage_.finish(replay_.failure() ? 1 : 0, replay_.failure().value_or(""));
}

}  // namespace nim::client
