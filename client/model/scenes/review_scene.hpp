#pragma once

#include "client/model/game/replay.hpp"

namespace nim::client {

/// An earlier game, seen from outside its room.
class ReviewScene final : public Scene {
public:
    ReviewScene(SceneContext& context, std::string code)
        : Scene{context}, replay_{context, std::move(code), std::nullopt} {}

    void open() override { replay_.fetch(); }
    void linked() override { replay_.fetch(); }
    void receive(const protocol::Reply& reply) override;
    void answer(const Answer& answer) override;
    void press(Arrow arrow) override { replay_.press(arrow); }
    void show(View& view) const override { replay_.show(view); }
    [[nodiscard]] std::string help() const override { return Replay::help(); }

private:
    void close_if_done();

    Replay replay_;
};

}  // namespace nim::client
