#pragma once

#include "client/model/turn_taker.hpp"

namespace nim::client {

/// An entrant's way from match to match.
class EntrantScene final : public Scene {
public:
    EntrantScene(Stage& stage, protocol::Entered ticket) : Scene{stage}, ticket_{std::move(ticket)} {}

    void open() override;
    void linked() override;
    void receive(const protocol::Reply& reply) override;
    void answer(const Answer& answer) override;
    void press(Arrow arrow) override;
    void tick() override;
    void quit() override;
    void end_input() override;

    void show(View& view) const override;
    [[nodiscard]] std::string help() const override;
    [[nodiscard]] std::optional<Time> deadline() const override {
        return is_playing() ? turns_->deadline() : std::nullopt;
    }
    [[nodiscard]] std::string parting() const override;

private:
    enum class Step : std::uint8_t { staying, asked_about_quitting, leaving };

    void take_progress(const protocol::Progress& progress);
    void take_seat(const protocol::Joined& joined);
    void take_final_standings(const protocol::Standings& standings);
    void answer_quitting(const Answer& answer);
    void end(int status, const std::string& message);
    [[nodiscard]] bool is_playing() const { return turns_ && turns_->is_in_game(); }
    [[nodiscard]] std::vector<std::string> report() const;
    [[nodiscard]] SavedSeat saved_seat() const {
        return {ticket_.event.text(), *stage_.wishes.name, ticket_.token};
    }

    protocol::Entered ticket_;
    std::optional<protocol::Progress> progress_;
    std::optional<protocol::Code> room_;
    std::optional<TurnTaker> turns_;
    Step step_ = Step::staying;
    bool is_resuming_ = false;
};

}  // namespace nim::client
