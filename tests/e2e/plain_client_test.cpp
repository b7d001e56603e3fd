#include <csignal>

#include <gmock/gmock.h>
#include <sys/socket.h>
#include <unistd.h>

#include "tests/support/running_server.hpp"

namespace nim::test {
namespace {

using testing::HasSubstr;

Outcome play_locally(const Words& flags, std::string_view input) {
    return run(Words{program("nim-client"), "--local"} + flags, input);
}

const Words tiny_game{"--game", "naive", "--mode", "beginner", "--piles", "3,4"};

TEST(LocalPlay, AsksTheQuestionsInOrderAndTakesAnswersAsPeopleTypeThem) {
    const Outcome game = play_locally(
        {"--piles", "3,12,1"}, "\xEF\xBB\xBF NORMAL \r\nb\r\n3\r\n 1 \r\n3\n2,12\n1\nback\n1  2\n1 1\nN\n");
    EXPECT_EQ(game.status, 0);
    EXPECT_THAT(game.output, HasSubstr("Whoever takes the last stone loses."));
    EXPECT_THAT(game.output,
                HasSubstr("Pile 1: |||           3\nPile 2: ||||||||||||  12\nPile 3:               0\n"));
    EXPECT_THAT(game.output, HasSubstr("Pile 3 is empty.\nWhich pile"));
    EXPECT_THAT(game.output, HasSubstr("\nPlayer 1 wins. Player 2 loses.\n"));
}

TEST(LocalPlay, TheFirstPlayerHasTheGivenName) {
    EXPECT_THAT(play_locally(tiny_game + Words{"--name", "Ada"}, "").output,
                HasSubstr("Ada against Player 2"));
}

TEST(LocalPlay, TheEndOfInputExitsOneOnlyInMidGame) {
    EXPECT_EQ(play_locally({}, "junk\n\n99\n").status, 0);
    EXPECT_EQ(play_locally(tiny_game, "1 3\n").status, 1);
    EXPECT_EQ(play_locally(tiny_game, "1 3\n2 4").status, 0);
}

TEST(LocalPlay, TheStartAlternatesExceptInPoisonStoneAndMarbles) {
    const auto second_game = [](const std::string& answers) {
        const std::string output = play_locally({"--mode", "beginner"}, answers + "resign\ny\n").output;
        return output.substr(output.find("Game 2"));
    };
    EXPECT_THAT(second_game("naive\n"), HasSubstr("Player 2's turn"));
    EXPECT_THAT(second_game("poison\n"), HasSubstr("Player 1's turn"));
    EXPECT_THAT(second_game("marbles\n1\n9\n1\n"),
                AllOf(HasSubstr("Player 1's turn"), Not(HasSubstr("Which pile"))));
}

TEST(LocalPlay, AdvancedModeNeverShowsASizeNotEvenInHintsOrAReview) {
    const Outcome game = play_locally(
        {"--game", "naive", "--mode", "advanced", "--piles", "67,89", "--hints", "--computer", "perfect"},
        "hint\nhint\nhint\nhint\n1\n100\nhelp\nx\n1\nresign\nreview\nn\n");
    EXPECT_THAT(game.output, AllOf(HasSubstr("xxxxxxxxxx xx||||||||"), HasSubstr("A mistake!"),
                                   HasSubstr("Computer wins. Player 1 loses.")));
    for (const char* size : {"66", "67", "89", "22"}) EXPECT_THAT(game.output, Not(HasSubstr(size)));
}

TEST(LocalPlay, ACustomGameIsAskedForAndItsFaultsAreNamed) {
    const Outcome game = play_locally({}, "custom\n1\nwythoff\n3,4,5\n3,0\n2 2\nwins\nboth\n2\nn\n");
    EXPECT_THAT(game.output,
                AllOf(HasSubstr("exactly 2"), HasSubstr("from 1 to 10000"), HasSubstr("Player 1 wins.")));
}

TEST(LocalPlay, AClockRunsOutWhileAQuestionWaits) {
    Process client{Words{program("nim-client"), "--local", "--clock", "1"} + tiny_game};
    client.expect("Player 1 ran out of time.\nPlayer 2 wins.");
}

TEST(Usage, WrongUsageExitsTwoAndNamesTheCause) {
    const std::vector<std::pair<Words, std::string>> cases{
        {{"nim-client"}, "HOST or --local"},
        {{"nim-client", "host", "70000"}, "PORT"},
        {{"nim-client", "--local", "--game", "chess"}, "naive"},
        {{"nim-client", "--local", "--piles", "3,0"}, "from 1 to 10000"},
        {{"nim-client", "--local", "--game", "wythoff", "--piles", "3,4,5"}, "exactly 2"},
        {{"nim-client", "--local", "--take", ""}, "from 1 to 32"},
        {{"nim-client", "--local", "--game", "marbles", "--piles", "1"}, "no legal move"},
        {{"nim-client", "host", "--create", "--quick"}, "only one"},
        {{"nim-client", "127.0.0.1", "--quick", "--first", "2"}, "--first cannot be used"},
        {{"nim-client", "127.0.0.1", "--quick", "--clock", "60", "--private"}, "--clock, --private cannot"},
        {{"nim-client", "127.0.0.1", "--host", "--hints", "--first", "1"}, "--first, --hints cannot"},
        {{"nim-client", "127.0.0.1", "--create", "--rounds", "3"}, "--rounds cannot"},
        {{"nim-client", "--local", "--piles", "2x3,7"}, "a random deal such as"},
        {{"nim-server", "--port", "0x10"}, "--port"},
        {{"nim-server", "--data", "x", "--in-memory"}, "not both"},
        {{"nim-server", "--tls-cert", "x"}, "--tls-key"},
    };
    for (auto [command, cause] : cases) {
        command.front() = program(command.front());
        const Outcome outcome = run(command);
        EXPECT_EQ(outcome.status, 2) << cause;
        EXPECT_THAT(outcome.errors, HasSubstr(cause));
    }
    for (const char* name : {"nim-client", "nim-server"})
        EXPECT_EQ(run({program(name), "--version"}).output, name + std::string{" " NIM_VERSION "\n"});
}

TEST(Example, StepsThroughTheTraceAndRefusesABadMove) {
    EXPECT_THAT(run({program("nim_game")}, "4\n1\n").output,
                AllOf(HasSubstr("Player 2: 1 0 0\nOver: true"), HasSubstr("Error:")));
}

TEST(Connecting, AFailureIsOneLineThatSaysWhatToCheck) {
    const ReservedPort port;
    const Words client{program("nim-client"), "127.0.0.1", std::to_string(port.number()), "--name", "Ada"};
    const Outcome refused = run(client);
    EXPECT_EQ(refused.status, 1);
    EXPECT_THAT(
        refused.errors,
        testing::MatchesRegex("nim-client: Cannot connect [^\n]*Check that nim-server runs there[^\n]*\n"));
    // No resolver is asked about a name with an empty label.
    EXPECT_THAT(run({program("nim-client"), "no..host", "--name", "Ada"}).errors,
                HasSubstr("Cannot find the host no..host"));

    ::listen(port.descriptor(), 1);
    Process misled{client};
    const int accepted = ::accept(port.descriptor(), nullptr, nullptr);
    ASSERT_EQ(::write(accepted, "SSH-2.0\r\n", 9), 9);
    EXPECT_EQ(misled.wait(), 1);
    EXPECT_THAT(misled.errors(), HasSubstr("does not answer like a Nim server"));
    ::close(accepted);
}

class OnlinePlay : public testing::Test {
protected:
    /// Ada's client has created a room, and Bo has joined it over the wire.
    void begin(Process::Wiring wiring, const Words& flags = {}) {
        ada.emplace(server.client(Words{"--name", "Ada", "--create", "--plain"} + tiny_game + flags), wiring);
        code = ada->line_after("Room code: ");
        bo_token = bo->enter(Join{code}).token;
    }

    RunningServer server{{"--hold-seconds", "1"}};
    std::optional<Process> ada;
    std::unique_ptr<Wire> bo = server.greeted("Bo");
    std::string code;
    std::string bo_token;
};

TEST_F(OnlinePlay, TwoClientsOfOneNameGoFromTheLobbyToPlayAgain) {
    Process first{server.client({"--piles", "1,2"})};
    first.type("Ada\ncreate\nnormal\nbeginner\n2 2\ny\n1 1\nn\n");
    const std::string room = first.line_after("Room code: ");
    const Outcome second = run(server.client(), "Ada\n8\n1 1\ny\n2 2\nn\n");
    EXPECT_EQ(first.wait(), 0);
    EXPECT_EQ(second.status, 0);
    EXPECT_THAT(second.output,
                AllOf(HasSubstr("8. Join " + room), HasSubstr("Ada (seat 1) took 2 from pile 2."),
                      HasSubstr("Ada (seat 1) wins. Ada (seat 2) loses."),
                      HasSubstr("Score: Ada (seat 1) 1, Ada (seat 2) 1.")));
    EXPECT_TRUE(contents_of(server.state()).empty());

    EXPECT_THAT(run(server.client({"--review", room}), "2\n").output,
                AllOf(HasSubstr("Which game (1-2)?"), HasSubstr("Review of game 2")));
    EXPECT_THAT(run(server.client({"--watch", room})).output, HasSubstr("has left the room"));
    EXPECT_EQ(run(server.client({"--name", "Cy", "--join", room})).status, 1);
}

TEST_F(OnlinePlay, AResignationShowsWhileAQuestionWaits) {
    begin(Process::Wiring::terminal);
    ada->expect("Which pile");
    bo->send(Resign{});
    ada->expect("Ada wins. Bo loses.");
    bo->send(Again{});
    ada->expect("Bo wants to play again.");
}

TEST_F(OnlinePlay, OnATerminalWhatIsTypedOutOfTurnNeverBecomesAMove) {
    begin(Process::Wiring::terminal, {"--first", "2"});
    ada->expect("Waiting for Bo");
    ada->type("1 1\n");
    ada->expect("It is not your turn");
    ada->type("1 2");
    ada->expect("1 2");
    bo->take(2, 1);
    ada->expect("Which pile");
    ada->type("\n2 3\n");
    EXPECT_EQ(bo->next<State>().piles, (Piles{3, 0}));
}

TEST_F(OnlinePlay, TheClientCarriesOnThroughARestartAndItsMoveCountsOnce) {
    begin(Process::Wiring::pipes);
    ada->expect("Which pile");
    server.process().freeze();
    ada->type("1 1\n");
    server.stop(SIGKILL);
    ada->expect("Reconnecting");
    server.start();
    ada->expect("You took 1 from pile 1.");
    bo = server.greeted("Bo");
    bo->enter(Resume{bo_token});
    EXPECT_EQ(bo->state.piles, (Piles{2, 4}));
    ada->expect("Bo is back.");
}

TEST_F(OnlinePlay, ASeatIsOfferedAgainOnlyOnceItsClientHasGone) {
    begin(Process::Wiring::pipes);
    ada->expect("Which pile");
    EXPECT_THAT(run(server.client()).output, Not(HasSubstr("Continue")));
    ada->type("quit\nlater\n");
    EXPECT_EQ(ada->wait(), 0);
    const auto saved = contents_of(server.state());
    ASSERT_EQ(saved.size(), 1U);
    EXPECT_EQ(fs::status(server.state() + "/" + saved.begin()->first).permissions(),
              fs::perms::owner_read | fs::perms::owner_write);

    EXPECT_THAT(run(server.client(), "y\nquit\nresign\n").output,
                HasSubstr("Continue your game in " + code + " as Ada"));
    while (!bo->state.result) bo->next<State>();
    EXPECT_EQ(bo->state.result, (Result{Seat::second, Seat::first, Ending::resigned}));
}

TEST_F(OnlinePlay, AnAbsentOpponentIsCountedDownAndCanThenBeClaimed) {
    begin(Process::Wiring::pipes, {"--first", "2"});
    bo.reset();
    ada->expect("Bo is away. You can claim the win in 0:01.");
    ada->expect("Claim the win, or wait");
    ada->type("claim\n");
    ada->expect("Bo did not come back.\nAda wins. Bo loses.");
}

}  // namespace
}  // namespace nim::test
