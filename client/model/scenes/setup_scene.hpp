#pragma once

#include "client/model/scenes/scene.hpp"

namespace nim::client {

/// Asks for the settings of a new room or tournament that the flags have left open.
class SetupScene final : public Scene {
public:
    enum class Purpose : std::uint8_t { room, computer, tournament };

    SetupScene(SceneContext& context, Purpose purpose)
        : Scene{context}, purpose_{purpose}, steps_{context.options.game} {}

    void open() override { finish_if_complete(); }
    void answer(const Answer& answer) override;
    void show(View& view) const override;
    [[nodiscard]] std::string help() const override;

private:
    enum class Topic : std::uint8_t { game, mode, size, starter, take, piles, last_stone, skill, format };

    [[nodiscard]] const GameOptions& chosen() const { return steps_.back(); }
    [[nodiscard]] std::optional<Topic> topic() const;
    [[nodiscard]] Question question(Topic topic) const;
    /// Returns a complaint if the answer is of no use.
    [[nodiscard]] std::optional<std::string> read(Topic topic, const Answer& answer,
                                                  GameOptions& options) const;
    /// `hints`, `private` and `clock` may be typed at any question.
    bool take_extra(const Answer& answer);
    void go_back();
    void finish_if_complete();

    Purpose purpose_;
    /// The options after each answer, for `back`.
    std::vector<GameOptions> steps_;
};

}  // namespace nim::client
