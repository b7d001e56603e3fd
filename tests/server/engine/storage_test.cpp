#include "tests/server/engine/two_players.hpp"

namespace nim::test {
namespace {

using Storage = TwoPlayers;

TEST_F(Storage, TimesFollowTheWallClockAndGameClocksDoNot) {
    sit({.clock = ClockSetting{60}});
    rig.set_wall_clock_on(40 * 24h);
    EXPECT_EQ(play(ada, 1, 1).players.first->clock_ms, 60'000);
    bo.ask<State>(Resign{});
    ada.drop();
    bo.drop();
    rig.restart(1s);
    rig.pass(1s);
    EXPECT_EQ(come_back(Seat::first).ask<Review>(AskReview{code(), 1}).moves.size(), 1U);
}

TEST_F(Storage, ARoomThatIsOnlyWatchedIsNotRemovedUntilTheWatcherGoes) {
    const Joined seat = ada.enter(Create{});
    bo.ask<Watching>(Watch{seat.room.text()});
    ada.drop();
    rig.pass(48h);
    EXPECT_EQ(rig.database().number("SELECT count(*) FROM rooms"), 1);
    bo.drop();
    rig.pass(1s);
    EXPECT_EQ(rig.database().number("SELECT count(*) FROM rooms"), 0);
}

TEST_F(Storage, ATournamentThatIsBeingLoadedIsNotRemoved) {
    const std::string tournament = ada.ask<Hosting>(Host{}).event.text();
    bo.ask<Entered>(Join{tournament});
    bo.drop();
    rig.overtake([&] { ada.send(Join{tournament}); }, [&] { rig.pass(48h); });
    ada.next<Entered>();
    rig.restart();
    EXPECT_EQ(rig.greeted("Cy").ask<Standings>(AskStandings{tournament}).table.size(), 2U);
}

TEST_F(Storage, ADamagedRoomIsRefusedAndCountedAndOthersGoOn) {
    sit();
    rig.restart();
    rig.database().execute("UPDATE rooms SET moves = x'01ffff'");
    auto& back = rig.greeted("Ada");
    EXPECT_EQ(back.refusal(Resume{seats.first.token}), Reason::storage_failed);
    EXPECT_EQ(rig.stats().totals.failed_queries, 1U);
    back.enter(Create{});
    back.drop();
    EXPECT_EQ(rig.stats().entries, 0U);
}

class FullStore : public testing::Test {
protected:
    /// With running games, which are never removed.
    void fill() {
        for (int room = 0; room < 2000; ++room) {
            auto& host = rig.greeted("Host");
            host.send(Create{});
            const Reply reply = host.read().content.value();
            if (std::holds_alternative<Error>(reply)) return;
            rig.greeted("Guest").enter(Join{std::get<Joined>(reply).room.text()});
        }
        FAIL() << "the store never filled";
    }

    Rig rig{{}, {.max_bytes = 150'000}};
    Rig::Client& teacher = rig.greeted("Teacher");
    const Hosting hosting = teacher.ask<Hosting>(Host{{.format = Format::round_robin, .rules = {Piles{1}}}});
    const Start start{hosting.event.text(), hosting.key};
    const std::array<Rig::Client*, 4> entrants = [&] {
        std::array<Rig::Client*, 4> all{};
        for (Rig::Client*& entrant : all) (entrant = &rig.greeted("Bot"))->ask<Entered>(Join{start.code});
        return all;
    }();
};

TEST_F(FullStore, RefusesAStartWithTheCause) {
    fill();
    const auto error = teacher.ask<Error>(start);
    EXPECT_EQ(error.reason, Reason::server_full);
    EXPECT_THAT(error.message, testing::HasSubstr("storage is full"));
    EXPECT_EQ(teacher.refusal(Host{}), Reason::server_full);
    EXPECT_EQ(teacher.ask<Standings>(AskStandings{start.code}).summary.status, EventStatus::open);
}

TEST_F(FullStore, RefusesANewRunWithTheCauseAndLetsAnOpenOneFinish) {
    const auto assigned = teacher.ask<Hosting>(Assign{.positions = std::vector<Piles>{{1}, {1}}});
    Rig::Client& student = rig.greeted("Ada");
    student.send(Join{assigned.event.text()});
    fill();
    for (int position = 0; position < 2; ++position) student.send(Play{{Pile{1}, 1}});
    EXPECT_EQ(student.await<Marks>().table.at(0).solved, 2);
    EXPECT_THAT(student.ask<Error>(Again{}).message, testing::HasSubstr("storage is full"));
    EXPECT_EQ(teacher.refusal(Assign{}), Reason::server_full);
}

TEST_F(FullStore, StillGivesARunningTournamentItsRooms) {
    teacher.ask<Standings>(start);
    fill();
    for (int sweep = 0; sweep < 8; ++sweep)
        for (Rig::Client* entrant : entrants) entrant->send(Play{{Pile{1}, 1}});
    EXPECT_EQ(teacher.ask<Standings>(AskStandings{start.code}).summary.status, EventStatus::finished);
}

}  // namespace
}  // namespace nim::test
