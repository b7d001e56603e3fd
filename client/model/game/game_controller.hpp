#pragma once

#include "client/model/game/move_picker.hpp"
#include "client/model/game/narration.hpp"
#include "client/model/scenes/scene.hpp"

namespace nim::client {

/// Follows one room's states, and does all that a player does while a game is running.
class GameController {
public:
    GameController(SceneContext& context, Perspective me) : context_{context}, me_{me} {}

    /// The next state is the first on a new connection.
    void expect_fresh_state() { is_stale_ = true; }
    void receive(const protocol::Reply& reply);
    void answer(const Answer& answer);
    void press(Arrow arrow);
    void resign();
    void tick();

    void show(View& view) const;
    [[nodiscard]] std::string help() const;
    [[nodiscard]] std::optional<Time> deadline() const;

    [[nodiscard]] const std::optional<protocol::State>& state() const { return state_; }
    [[nodiscard]] const Perspective& me() const { return me_; }
    [[nodiscard]] bool is_current() const { return state_ && !is_stale_ && context_.is_linked; }
    [[nodiscard]] bool is_in_game() const {
        return me_.seat && state_ && state_->status == protocol::Status::playing;
    }

private:
    enum class Claim : std::uint8_t { not_yet, offered, declined };

    void take_state(const protocol::State& state);
    void begin_position(bool is_first_state);
    void take_hint(const protocol::Hint& hint);
    void request(protocol::Request request);
    [[nodiscard]] protocol::Answering answering() const;
    [[nodiscard]] std::optional<Time> claim_time() const;
    [[nodiscard]] bool asks_about_claim() const { return claim_ == Claim::offered && !picker_; }

    SceneContext& context_;
    Perspective me_;
    std::optional<protocol::State> state_;
    Time state_at_;
    Time position_at_;
    bool is_stale_ = false;
    /// Only on the player's turn.
    std::optional<MovePicker> picker_;
    /// It names the state that it answers, so sending it again on a new connection cannot make it count
    /// twice.
    std::optional<protocol::Request> in_flight_;
    std::optional<protocol::Hint> hint_;
    Claim claim_ = Claim::not_yet;
};

}  // namespace nim::client
