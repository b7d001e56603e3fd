#pragma once

#include "client/model/scenes/scene.hpp"

namespace nim::client {

/// Sends a request that leads into a room or a tournament, and waits for the answer.
class JoiningScene final : public Scene {
public:
    JoiningScene(SceneContext& context, protocol::Request request);

    void open() override { context_.send(request_); }
    void linked() override { context_.send(request_); }
    void receive(const protocol::Reply& reply) override;
    void answer(const Answer& /*answer*/) override {}
    void show(View& view) const override { view.is_busy = true; }

private:
    void refused(const protocol::Error& error);

    protocol::Request request_;
};

[[nodiscard]] protocol::Quick quick_request(const GameOptions& options);

}  // namespace nim::client
