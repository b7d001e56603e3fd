#pragma once

#include "client/bot/bot_scene.hpp"

namespace nim::client {

/// A bot's first scene: it gets the seat that the flags ask for, or takes back the one that it had.
class SeatingScene final : public UnattendedScene {
public:
    SeatingScene(SceneContext& context, Program& program) : UnattendedScene{context}, program_{program} {}

    void open() override;
    void linked() override { context_.send(request_); }
    void receive(const protocol::Reply& reply) override;

private:
    [[nodiscard]] protocol::Request first_request();
    [[nodiscard]] protocol::Request join(const std::string& code);
    [[nodiscard]] std::optional<SavedSeat> lock_saved_seat();
    void ask(protocol::Request request);
    void refused(const protocol::Error& error);
    void enter(const protocol::Entered& entered);

    Program& program_;
    protocol::Request request_;
};

}  // namespace nim::client
