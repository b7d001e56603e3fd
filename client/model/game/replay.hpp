#pragma once

#include "client/model/scenes/scene.hpp"

namespace nim::client {

/// Fetches a finished game and shows its mistakes: move by move in a live view, else all at once.
class Replay {
public:
    /// Without a game's number it asks for one, if the room has had several.
    Replay(SceneContext& context, std::string code, std::optional<int> game)
        : context_{context}, code_{std::move(code)}, game_{game} {}

    /// Asks the server for what is still missing.
    void fetch();
    /// False if the reply is not for the replay.
    bool receive(const protocol::Reply& reply);
    void answer(const Answer& answer);
    void press(Arrow arrow);
    void show(View& view) const;

    [[nodiscard]] static std::string help();
    [[nodiscard]] bool is_done() const { return step_ == Step::done; }
    [[nodiscard]] const std::optional<std::string>& failure() const { return failure_; }

private:
    enum class Step : std::uint8_t { fetching, choosing_game, stepping, done };

    void take_page(const protocol::Review& page);
    void choose_game(const Answer& answer);
    void tell_all();
    void fail(const std::string& cause);
    [[nodiscard]] Board board_before(std::size_t ply) const;
    [[nodiscard]] std::string caption(std::size_t ply) const;
    [[nodiscard]] std::string summary() const;

    SceneContext& context_;
    std::string code_;
    std::optional<int> game_;
    int games_ = 1;
    Step step_ = Step::fetching;
    std::optional<protocol::Review> review_;
    /// The piles before each move, and after the last.
    std::vector<Piles> positions_;
    std::size_t ply_ = 0;
    std::optional<std::string> failure_;
};

}  // namespace nim::client
