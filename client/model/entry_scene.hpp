#pragma once

#include "client/model/scene.hpp"

namespace nim::client {

/// Sends a request that leads into a room or an event, and waits for the answer.
class EntryScene final : public Scene {
public:
    EntryScene(Stage& stage, protocol::Request request) : Scene{stage}, request_{std::move(request)} {}

    void open() override { stage_.send(request_); }
    void linked() override { stage_.send(request_); }
    void receive(const protocol::Reply& reply) override;
    void answer(const Answer& /*answer*/) override {}
    void show(View& view) const override { view.is_busy = true; }

private:
    void refused(const protocol::Error& error);

    protocol::Request request_;
};

[[nodiscard]] protocol::Quick quick_request(const GameWishes& wishes);

}  // namespace nim::client
