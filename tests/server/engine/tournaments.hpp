#pragma once

#include <gmock/gmock.h>

#include "tests/support/rig.hpp"

namespace nim::test {

/// A tournament on a deal of one pile of 2, which the starter wins by taking both.
class Tournaments : public testing::Test {
protected:
    struct Entrant {
        Rig::Client* client;
        std::string token;
    };

    void host(Format format, const Words& names, const Rules& rules = {Piles{2}},
              std::optional<int> rounds = {}) {
        event = teacher->ask<Hosting>(Host{{.format = format, .rules = rules, .rounds = rounds}});
        for (const std::string& name : names) enter(name, event.event.text());
    }

    Rig::Client& enter(const std::string& name, const std::string& code) {
        Rig::Client& client = rig.greeted(name);
        entrants.push_back({&client, client.ask<Entered>(Join{code}).token});
        return client;
    }

    Rig::Client& at(std::size_t index) { return *entrants.at(index).client; }

    void come_back(std::size_t index, bool wants_progress = false) {
        entrants[index].client = &rig.greeted("Anyone");
        at(index).ask<Entered>(Resume{entrants[index].token, wants_progress});
    }

    void restart(server::Millis downtime) {
        rig.restart(downtime);
        teacher = &rig.greeted("Teacher");
    }

    Standings start() { return teacher->ask<Standings>(Start{event.event.text(), event.key}); }
    Standings standings() { return teacher->ask<Standings>(AskStandings{event.event.text()}); }
    Manage order(Action action, std::optional<int> entrant = std::nullopt) const {
        return {event.event.text(), event.key, action, entrant};
    }

    /// Everyone takes all that there is whenever it is their turn. Those who are not on turn are refused.
    void play_out() {
        for (int sweep = 0; sweep < 50; ++sweep)
            for (const Entrant& entrant : entrants) entrant.client->send(Play{{Pile{1}, 2}});
    }

    Standing row_of(int entrant) {
        const auto rows = standings().table;
        return rows.at(
            static_cast<std::size_t>(std::ranges::find(rows, entrant, &Standing::entrant) - rows.begin()));
    }

    std::string exported(Sheet sheet, FileType type = FileType::csv, Separator separator = Separator::comma) {
        return teacher->ask<Export>(AskExport{event.event.text(), event.key, sheet, type, {}, separator})
            .text;
    }

    std::string table() {
        std::string text;
        for (const Standing& row : standings().table)
            text += std::to_string(row.rank) + " " + row.name + " " + std::to_string(row.wins) + "-" +
                    std::to_string(row.losses) + "/" + std::to_string(row.mistakes.value_or(-1)) + ";";
        return text;
    }

    Rig rig;
    Rig::Client* teacher = &rig.greeted("Teacher");
    Hosting event;
    std::vector<Entrant> entrants;
};

}  // namespace nim::test
