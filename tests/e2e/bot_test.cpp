#include <csignal>
#include <list>

#include <gmock/gmock.h>

#include "tests/support/running_server.hpp"

namespace nim::test {
namespace {

using testing::HasSubstr;

class Bots : public testing::Test {
protected:
    Bots() { fs::copy(source_file("client/bots"), home.path()); }

    [[nodiscard]] Words python(const std::string& script, const Words& arguments) const {
        return Words{"env",       "HOME=" + home.path().string(), NIM_PYTHON, "-B", home / script,
                     "127.0.0.1", std::to_string(server.port())} +
               arguments;
    }

    /// A later definition replaces the one in the file.
    void change_bot(const std::string& function) const {
        std::string source = read_file(home / "starter.py");
        write_file(home / "starter.py", source.insert(source.find("def send("), function + "\n\n"));
    }

    RunningServer server;
    TempFolder home;
    std::unique_ptr<Wire> ada = server.greeted("Ada");
};

TEST_F(Bots, TheStarterPlaysAgainAndTakesItsSeatBackWhenRunAgain) {
    const Words bot = python("starter.py", {ada->enter(Create{room_with({4})}).room.text()});
    std::optional<Process> running{std::in_place, bot};
    ada->next<State>();
    ada->take(1, 1);
    EXPECT_EQ(ada->next<State>().piles, Piles{2});
    running.reset();
    EXPECT_FALSE(ada->next<State>().players.second->connected);
    running.emplace(bot);
    EXPECT_TRUE(ada->next<State>().players.second->connected);
    ada->take(1, 2);
    EXPECT_TRUE(ada->next<State>().players.second->again);
    ada->send(Leave{});
    EXPECT_EQ(running->wait(), 0) << running->errors();
}

TEST_F(Bots, ARefusedMoveIsExplainedAndTheGameResigned) {
    change_bot("def choose_move(piles, state): return 9, 1");
    Process bot{python("starter.py", {ada->enter(Create{{.first = Starter::second_seat}}).room.text()})};
    bot.expect("My move was refused: There is no pile 9.");
    ada->next<State>();
    EXPECT_EQ(ada->next<State>().result->reason, Ending::resigned);
}

TEST_F(Bots, TheBotThatTheGuideArrivesAtBeatsFair) {
    const std::string guide = read_file(source_file("docs/bots.md"));
    const std::size_t start = guide.rfind("def choose_move");
    change_bot(guide.substr(start, guide.find("```", start) - start));
    Process practice{python("practice.py", {})};
    EXPECT_GT(std::stoi(practice.line_after("Your bot ")), 70);
}

TEST_F(Bots, AnEventOfStartersAndAConsoleGoesOnAfterAKillAndIsExported) {
    Process host{server.client(
        {"--host", "--format", "round_robin", "--game", "naive", "--mode", "beginner", "--piles", "1"})};
    const std::string code = host.line_after("Tournament code: ");
    Process console{server.client({"--name", "Zoë", "--join", code})};
    std::list<Process> bots;
    for (int count = 0; count < 3; ++count) bots.emplace_back(python("starter.py", {code}));
    host.expect("#4 ");
    host.type("start\n");
    console.expect("Round 1");
    console.type("1\n");
    console.expect("Your last match: 1-1");
    console.expect("How many");
    server.stop(SIGKILL);
    server.start();
    console.type("1\n1\n");
    EXPECT_EQ(console.wait(), 0);
    EXPECT_THAT(console.output(), HasSubstr("   1     3       3         0  Zoë\n"));
    for (Process& bot : bots) EXPECT_EQ(bot.wait(), 0) << bot.errors();

    const TempFolder folder;
    EXPECT_EQ(run(Words{"env", "-C", folder.path()} + server.client({"--export", code})).status, 0);
    EXPECT_THAT(read_file(folder / (code + "-standings.csv")), HasSubstr("\"Starter bot (3)\",3,3,0"));
    EXPECT_EQ(std::ranges::count(read_file(folder / (code + "-games.jsonl")), '\n'), 12);
}

}  // namespace
}  // namespace nim::test
