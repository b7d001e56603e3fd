// Damages each column in turn, and then uses all that is stored through the real engine.
#include <gtest/gtest.h>

#include "tests/support/rig.hpp"

namespace nim::test {
namespace {

const std::array all_tables{"rooms",    "games",       "move_log", "events",
                            "entrants", "event_games", "students", "attempts"};

/// `@` stands for the column.
const std::map<std::string, Words> damaged_values{
    {"INTEGER", {"NULL", "0", "-1", "@ + 1", "3 - @", "9", "2147483647", "9223372036854775807"}},
    {"TEXT", {"NULL", "''", "CAST(x'ff' AS TEXT)", "'333333'"}},
    {"BLOB",
     {"NULL", "x''", "x'01ffff'", "x'0900'", "x'63006300'", "substr(@, 4)", "CAST(@ || @ AS BLOB)",
      "substr(@, 1, length(@) - 3)"}},
};

/// Values that are well formed, but belong to another row.
const std::map<std::string, Words> misplaced_values{
    {"status", {"'open'", "'running'", "'finished'", "'assignment'", "'left'"}},
    {"part", {"'vacant'", "'invited'", "'left'", "'removed'"}},
    {"ending", {"'rules'", "'timeout'"}},
    {"phase", {"3", "7"}},
    {"room", {"(SELECT code FROM rooms WHERE phase = 3)", "(SELECT code FROM rooms WHERE phase = 1)"}},
    {"event",
     {"(SELECT code FROM events WHERE status = 'running')",
      "(SELECT code FROM events WHERE status = 'open')"}},
    {"settings",
     {"replace(@, '[5,6]', '[2,2]')", "replace(@, 'swiss', 'round_robin')",
      R"(replace(@, '"hints"', '"opponent":"perfect","hints"'))",
      "replace(@, '[5,6]', '[900,900,900,900,900]')"}},
};

class DamageSweep : public testing::TestWithParam<std::string> {
protected:
    DamageSweep() {
        fill_rooms();
        fill_assignment();
        fill_tournaments();
        for (const std::string table : all_tables)
            rig.database().execute("CREATE TEMP TABLE whole_" + table + " AS SELECT * FROM " += table);
    }

    void remember(const Joined& seat) {
        codes.push_back(seat.room.text());
        tokens.push_back(seat.token);
    }

    void fill_rooms() {
        const RoomSettings settings{.rules = rules, .hints = true, .clock = ClockSetting{60, 2}};
        remember(rig.greeted("Waiting").enter(Create{settings}));
        remember(rig.greeted("Solo").enter(Create{{.rules = rules, .opponent = Skill::perfect}}));
        for (const bool is_over : {false, true}) {
            Rig::Client& ada = rig.greeted("Ada");
            Rig::Client& bo = rig.greeted("Bo");
            const PerSeat<Joined> seats = seat_together(ada, bo, settings);
            remember(seats.first);
            tokens.push_back(seats.second.token);
            ada.send(one_stone);
            bo.send(one_stone);
            if (is_over) bo.send(Resign{});
        }
    }

    /// One student is in mid-run.
    void fill_assignment() {
        const Assign assign{.positions = std::vector<Piles>{{2}, {5, 6}}};
        const Hosting& hosting = hosted.emplace_back(rig.greeted("Teacher").ask<Hosting>(assign));
        Rig::Client& student = rig.greeted("Student");
        tokens.push_back(student.ask<Entered>(Join{hosting.event.text()}).token);
        for (int move = 0; move < 2; ++move) student.send(one_stone);
    }

    std::vector<Rig::Client*> host(int entrants) {
        const Hosting& hosting =
            hosted.emplace_back(rig.greeted("Host").ask<Hosting>(Host{{.rules = rules}}));
        std::vector<Rig::Client*> clients;
        for (int number = 0; number < entrants; ++number) {
            clients.push_back(&rig.greeted("Entrant " + std::to_string(number)));
            tokens.push_back(clients.back()->ask<Entered>(Join{hosting.event.text()}).token);
        }
        return clients;
    }

    /// An open one, and one with a bye, a closed match, and an open match whose first game is not judged yet.
    void fill_tournaments() {
        host(2);
        const auto entrants = host(5);
        rig.greeted("Host").ask<Standings>(Start{hosted.back().event.text(), hosted.back().key});
        for (int game = 0; game < 2; ++game) entrants[0]->send(Resign{});
        rig.pause_solver(true);
        for (Rig::Client* entrant : entrants) entrant->send(one_stone);
        entrants[2]->send(Resign{});
        for (Rig::Client* entrant : entrants) entrant->send(one_stone);
    }

    /// Reading decodes each message as a client does.
    void read_all(Rig::Client& client) {
        while (client.has_mail())
            if (const Reply reply = client.read().content.value();
                const auto* error = std::get_if<Error>(&reply))
                refusals += error->reason == Reason::storage_failed ? 1 : 0;
    }

    void ask(Rig::Client& client, const std::vector<Request>& requests) {
        for (const Request& request : requests) {
            client.send(request);
            if (!client.has_mail()) throw std::runtime_error{"no answer to " + encode(request)};
            read_all(client);
        }
    }

    void use_everything() {
        std::vector<Rig::Client*> clients;
        const auto visit = [&](const std::vector<Request>& requests) {
            ask(*clients.emplace_back(&rig.greeted("Cy")), requests);
        };
        for (const std::string& token : tokens) visit({Resume{token, true}, AskHint{}, one_stone});
        for (const std::string& code : codes) visit({AskReview{code, 1}, Join{code}, Watch{code}});
        for (const auto& [event, key] : hosted) {
            const std::string code = event.text();
            visit({AskRound{code, 1}, AskExport{code, key, Sheet::games}, Join{code}, Start{code, key},
                   AskMarks{code, key}, Watch{code}});
        }
        for (Rig::Client* client : clients) ask(*client, {Resign{}, Again{}});
        rig.pass(5min);
        for (Rig::Client* client : clients) read_all(*client);
    }

    /// Returns how many requests were refused for it.
    int survive(const std::string& damage) {
        for (const std::string table : all_tables) rig.database().execute(restoring(table));
        rig.database().execute(damage);
        rig.restart();
        rig.pause_solver(false);
        refusals = 0;
        use_everything();
        const server::Millis beyond_keeping = std::chrono::days{31};
        rig.restart();
        rig.restart(beyond_keeping);
        rig.pass(0s);
        rig.restart(-beyond_keeping);
        return refusals;
    }

    static std::string restoring(const std::string& table) {
        return "DELETE FROM " + table + "; INSERT INTO " + table + " SELECT * FROM whole_" + table;
    }

    Words assignments_to(const std::string& table) {
        Words assignments;
        server::Query columns = rig.database().query("SELECT name, type FROM pragma_table_info(?)");
        for (columns.bind(table); columns.step();) {
            const std::string column = columns.read_text();
            Words values = damaged_values.at(columns.read_text());
            if (const auto more = misplaced_values.find(column); more != misplaced_values.end())
                values.insert(values.end(), more->second.begin(), more->second.end());
            for (std::string& value : values) {
                if (column == "id" && value == "NULL") continue;
                while (value.find('@') != std::string::npos) value.replace(value.find('@'), 1, column);
                assignments.push_back(column + " = " += value);
            }
        }
        return assignments;
    }

    const Rules rules{Piles{5, 6}, Take::listed, LastStone::loses, {1, 3}};
    const Play one_stone{{Pile{1}, 1}};
    Rig rig;
    Words codes;
    Words tokens;
    std::vector<Hosting> hosted;
    int refusals = 0;
};

TEST_P(DamageSweep, WhateverAColumnHoldsEveryRequestGetsAnAnswerThatAClientCanRead) {
    ASSERT_EQ(rig.database().number("SELECT count(*) FROM event_games WHERE judged = 0"), 1);
    ASSERT_EQ(survive(""), 0);
    const std::string& table = GetParam();
    Words damages{"DELETE FROM " + table};
    for (const std::string& assignment : assignments_to(table)) {
        damages.push_back("UPDATE OR IGNORE " + table + " SET " += assignment);
        if (table == "entrants") damages.push_back(damages.back() + " WHERE number = 3");
        if (table == "move_log") damages.push_back(damages.back() + " WHERE id = 1");
    }
    int refused = 0;
    for (const std::string& damage : damages) ASSERT_NO_THROW(refused += survive(damage)) << damage;
    EXPECT_GT(refused, 0);
}

INSTANTIATE_TEST_SUITE_P(Tables, DamageSweep, testing::ValuesIn(Words{all_tables.begin(), all_tables.end()}),
                         [](const auto& table) { return table.param; });

}  // namespace
}  // namespace nim::test
