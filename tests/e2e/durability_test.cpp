#include <csignal>
#include <thread>

#include <gmock/gmock.h>
#include <unistd.h>

#include <nim/random.hpp>

#include "tests/support/running_server.hpp"

namespace nim::test {
namespace {

using testing::HasSubstr;

/// A long game against the computer, in which every move takes one stone.
const RoomSettings long_game{.rules = {Piles{10'000}, Take::listed, LastStone::wins, {1}},
                             .opponent = Skill::random};

/// The highest ply among the states that are still to be read.
int last_ply_heard(Wire& wire) {
    while (const auto line = wire.read_text())
        if (const auto reply = decode_reply(*line); const auto* state = std::get_if<State>(&*reply->content))
            wire.state = *state;
    return wire.state.ply;
}

TEST(Durability, NoMoveThatWasSeenIsLostToKillsUnderLoad) {
    const int kills = std::getenv("KILLS") != nullptr ? std::stoi(std::getenv("KILLS")) : 15;
    RunningServer server;
    SeededRandom random{5};
    struct Player {
        Request way_in = Create{long_game};
        int seen = 0;
        std::unique_ptr<Wire> wire;
    };
    std::array<Player, 12> players;
    std::string moves;
    for (int count = 0; count < 20; ++count) moves += encode(Play{{Pile{1}, 1}});
    for (int kill = 0; kill < kills; ++kill) {
        for (Player& player : players) {
            player.wire = server.greeted("Ada");
            player.way_in = Resume{player.wire->enter(player.way_in).token};
            ASSERT_GE(player.wire->state.ply, player.seen) << "after kill " << kill;
            ASSERT_EQ(player.wire->state.piles, Piles{10'000 - player.wire->state.ply});
        }
        for (Player& player : players) player.wire->socket.write(moves);
        Wire& watched = *random.pick(players).wire;
        for (int count = random.between(0, 30); count > 0; --count) watched.next<State>();
        server.stop(SIGKILL);
        for (Player& player : players) player.seen = last_ply_heard(*player.wire);
        server.start();
    }
    EXPECT_GT(players.front().seen, 0);
}

TEST(Durability, OnAFullDiskNobodyHearsOfAnUnsavedMove) {
    RunningServer server{{}, {"prlimit", "--fsize=300000"}};
    const auto ada = server.greeted("Ada");
    const Joined seat = ada->enter(Create{long_game});
    int seen = 0;
    std::thread health{[&] {
        EXPECT_TRUE(
            eventually([&] { return http_get(server.port(), "/healthz").starts_with("HTTP/1.1 503"); }));
    }};
    for (ada->send(Play{{Pile{1}, 1}}); ada->read_text() && ada->read_text(); seen += 2)
        ada->send(Play{{Pile{1}, 1}});
    health.join();
    EXPECT_EQ(server.stop(0), 1);
    EXPECT_THAT(server.process().errors(), HasSubstr("the store failed; stopping cause=\"disk I/O error"));
    EXPECT_GT(seen, 0);

    server.start();
    const auto back = server.greeted("Ada");
    back->enter(Resume{seat.token});
    EXPECT_EQ(back->state.ply, seen);
}

TEST(Durability, AStoreThatRecoversInTimeLosesNothing) {
    RunningServer server;
    const auto ada = server.greeted("Ada");
    ada->enter(Create{long_game});
    const auto limit_files_to = [&](const std::string& bytes) {
        return run({"prlimit", "--pid", std::to_string(server.process().pid()), "--fsize=" + bytes + ":"})
            .status;
    };
    ASSERT_EQ(limit_files_to("1"), 0);
    ada->send(Play{{Pile{1}, 1}});
    server.process().error_line_after("trying again");
    ada->send(Ping{});
    ASSERT_EQ(limit_files_to("unlimited"), 0);
    ada->await<Pong>();
    EXPECT_EQ(ada->state.ply, 2);
}

TEST(Durability, NoTokenIsStoredOrLogged) {
    RunningServer server{{"--log-level", "debug"}};
    const std::string secret = server.greeted("Ada")->enter(Create{}).token.substr(Code::length);
    EXPECT_EQ(secret.size(), 32U);
    EXPECT_EQ(server.stop(SIGTERM), 0);
    EXPECT_THAT(server.process().errors(), Not(HasSubstr(secret)));
    EXPECT_THAT(read_file(server.data() + "/nim.db"), AllOf(HasSubstr("Ada"), Not(HasSubstr(secret))));
}

TEST(Durability, ABackupMadeDuringPlayResumesTheGame) {
    RunningServer server;
    const auto ada = server.greeted("Ada");
    const Joined seat = ada->enter(Create{long_game});
    ada->take(1, 1);
    ada->next<State>();
    const TempFolder copy;
    const Words back_up{program("nim-server"), "--data", server.data(), "--backup", copy / "games"};
    ASSERT_EQ(run(back_up).status, 0);
    EXPECT_EQ(ada->take(1, 1).ply, 3);
    EXPECT_THAT(run(back_up).errors, HasSubstr("holds data already"));

    server.stop(SIGKILL);
    fs::remove_all(server.data());
    fs::rename(copy / "games", server.data());
    server.start();
    const auto back = server.greeted("Ada");
    back->enter(Resume{seat.token});
    EXPECT_EQ(back->take(1, 1).piles, Piles{9997});
}

class BadFolder : public testing::Test {
protected:
    BadFolder() { server.greeted("Ada")->enter(Create{}); }

    void expect_refusal(const std::string& cause, const Words& launcher = {}) {
        const auto before = contents_of(server.data());
        const Outcome outcome = run(launcher + Words{program("nim-server"), "--listen", "127.0.0.1", "--port",
                                                     "0", "--data", server.data()});
        EXPECT_EQ(outcome.status, 1);
        EXPECT_THAT(outcome.errors, AllOf(HasSubstr(server.data()), HasSubstr(cause)));
        EXPECT_TRUE(contents_of(server.data()) == before);
    }

    void overwrite(std::size_t at, const std::string& bytes) {
        write_file(file, read_file(file).replace(at, bytes.size(), bytes));
    }

    RunningServer server;
    const std::string file = server.data() + "/nim.db";
};

TEST_F(BadFolder, InUseByAnotherServer) {
    server.stop(SIGTERM);
    server.start();
    expect_refusal("in use by another nim-server");
}

TEST_F(BadFolder, FromANewerVersion) {
    server.stop(SIGTERM);
    constexpr std::size_t user_version_low_byte = 63;
    overwrite(user_version_low_byte, "\x7F");
    expect_refusal("newer version");
}

TEST_F(BadFolder, Damaged) {
    server.stop(SIGTERM);
    const std::string whole = read_file(file);
    for (const std::size_t at : {0U, 4096U, 8192U}) {
        overwrite(at, std::string(200, 'x'));
        expect_refusal("damaged");
        write_file(file, whole);
    }
    for (const std::size_t size : {whole.size() / 2, std::size_t{0}}) {
        fs::resize_file(file, size);
        expect_refusal("damaged");
    }
}

TEST_F(BadFolder, WithALogButNoDatabase) {
    server.stop(SIGKILL);
    fs::remove(file);
    expect_refusal("nim.db is missing");
}

TEST_F(BadFolder, Unwritable) {
    server.stop(SIGTERM);
    fs::permissions(server.data(), fs::perms::owner_read | fs::perms::owner_exec);
    // In a user namespace of its own, even root has no right to override permissions.
    const Words launcher = ::geteuid() == 0 ? Words{"unshare", "--user"} : Words{};
    if (run(launcher + Words{"true"}).status != 0) GTEST_SKIP() << "root cannot be kept from writing here";
    expect_refusal("not writable", launcher);
    fs::permissions(server.data(), fs::perms::owner_all);
}

}  // namespace
}  // namespace nim::test
