#pragma once

#include "client/model/tournament/exporter.hpp"

namespace nim::client {

/// A tournament seen from outside: by its host, or by anyone who watches it.
class HostScene final : public Scene {
public:
    enum class Role : std::uint8_t { host, watcher };

    /// A host without a key is asked for it. A watcher's `watch` has been answered already.
    HostScene(SceneContext& context, protocol::Code tournament, Role role, std::string key = "")
        : Scene{context}, tournament_{tournament}, role_{role}, key_{std::move(key)} {}

    void open() override;
    void linked() override;
    void receive(const protocol::Reply& reply) override;
    void answer(const Answer& answer) override;
    void press(Arrow arrow) override;
    void quit() override { context_.finish(0, exit_message()); }
    void end_input() override;

    void show(View& view) const override;
    [[nodiscard]] std::string help() const override;
    [[nodiscard]] std::string exit_message() const override;

private:
    void take_standings(const protocol::Standings& standings);
    void take_error(const protocol::Error& error);
    void become_host();
    void run_command(const Answer& answer);
    void manage(protocol::Action action, std::optional<int> entrant = std::nullopt);
    void manage_entrant(protocol::Action action, const std::string& typed);
    void tell_table(Tone tone);
    [[nodiscard]] std::string invitation() const;

    protocol::Code tournament_;
    Role role_;
    std::string key_;
    bool is_key_checked_ = false;
    bool awaits_reply_ = false;
    bool is_ending_ = false;
    std::optional<protocol::Standings> standings_;
    std::optional<Exporter> exporter_;
    std::size_t rows_scrolled_ = 0;
};

}  // namespace nim::client
