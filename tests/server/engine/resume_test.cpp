#include "tests/server/engine/two_players.hpp"

namespace nim::test {
namespace {

using Resuming = TwoPlayers;

RoomSettings with_clock(int seconds, int increment = 0) {
    return {.rules = {Piles{3, 4, 5}}, .clock = ClockSetting{seconds, increment}};
}

TEST_F(Resuming, ADropIsNoLossAndTheSeatComesBackByItsToken) {
    sit();
    play(ada, 1, 1);
    bo.drop();
    EXPECT_FALSE(ada.next<State>().players.second->connected);
    EXPECT_EQ(ada.state.claim_ms, 120'000);
    rig.pass(5h);
    EXPECT_EQ(come_back(Seat::second).take(2, 1).players.second->name, "Bo");
    EXPECT_EQ(ada.catch_up().claim_ms, std::nullopt);
}

TEST_F(Resuming, ASecondConnectionTakesTheSeatOver) {
    sit();
    auto& newer = come_back(Seat::first);
    EXPECT_EQ(ada.next<Error>().reason, Reason::replaced);
    EXPECT_TRUE(ada.is_closed());
    ada.drop();
    EXPECT_TRUE(newer.take(1, 1).players.first->connected);
}

TEST_F(Resuming, AClaimNeedsTheWholeHoldTimeSpentConnected) {
    sit();
    EXPECT_EQ(ada.refusal(Claim{}), Reason::not_allowed);
    bo.drop();
    rig.pass(100s);
    ada.drop();
    rig.pass(1h);
    auto& back = come_back(Seat::first);
    rig.pass(119s);
    EXPECT_EQ(back.refusal(Claim{}), Reason::not_allowed);
    rig.pass(1s);
    EXPECT_EQ(back.ask<State>(Claim{}).result, (Result{Seat::first, Seat::second, Ending::abandoned}));
}

TEST_F(Resuming, AGameSurvivesACrashAndAMoveSentAgainCountsOnce) {
    sit();
    const State seen = play(ada, 3, 2);
    rig.restart(24h);
    auto& back = come_back(Seat::first);
    EXPECT_EQ(back.state.piles, seen.piles);
    EXPECT_FALSE(back.state.players.second->connected);
    EXPECT_EQ(back.refusal(Play{{Pile{3}, 2}, {code(), 1, 0}}), Reason::stale_move);
}

TEST_F(Resuming, AnInvitationLastsADayAndAGameThirtyDays) {
    sit();
    auto& host = rig.greeted("Cy");
    const Joined invitation = host.enter(Create{});
    for (Rig::Client* client : {&ada, &bo, &host}) client->drop();
    const auto is_kept = [&](const Code& room) {
        auto& looker = rig.greeted("Di");
        looker.send(Watch{room.text()});
        const bool is_there = std::holds_alternative<Watching>(*looker.read().content);
        looker.drop();
        return is_there;
    };
    rig.pass(23h);
    EXPECT_TRUE(is_kept(invitation.room));
    rig.pass(2h);
    EXPECT_FALSE(is_kept(invitation.room));
    rig.pass(28 * 24h);
    EXPECT_TRUE(is_kept(seats.first.room));
    rig.pass(24h);
    EXPECT_FALSE(is_kept(seats.first.room));
}

TEST_F(Resuming, ShuttingDownTellsEveryoneAndNothingElse) {
    sit();
    rig.shut_down();
    for (Rig::Client* client : {&ada, &bo}) {
        EXPECT_EQ(client->next<Error>().reason, Reason::shutting_down);
        EXPECT_TRUE(client->is_closed());
    }
}

using Clocks = TwoPlayers;

TEST_F(Clocks, RunForThePlayerOnTurnAndEndTheGame) {
    sit(with_clock(60, 2));
    rig.pass(10s);
    EXPECT_EQ(play(ada, 1, 1).players.first->clock_ms, 52'000);
    rig.pass(59'999ms);
    EXPECT_FALSE(ada.has_mail());
    rig.pass(1ms);
    EXPECT_EQ(ada.next<State>().result, (Result{Seat::first, Seat::second, Ending::timeout}));
}

TEST_F(Clocks, StandWhileBothAreAway) {
    sit(with_clock(60));
    ada.drop();
    rig.pass(10s);
    bo.drop();
    rig.pass(5h);
    EXPECT_EQ(come_back(Seat::first).state.players.first->clock_ms, 50'000);
}

TEST_F(Clocks, StandAfterARestartUntilBothAreBack) {
    sit(with_clock(60));
    rig.pass(10s);
    play(ada, 1, 1);
    rig.restart(5h);
    auto& first = come_back(Seat::first);
    rig.pass(100s);
    EXPECT_EQ(come_back(Seat::second).state.players.second->clock_ms, 60'000);
    EXPECT_EQ(first.catch_up().players.first->clock_ms, 50'000);
    rig.pass(60s);
    EXPECT_EQ(first.catch_up().result->reason, Ending::timeout);
}

TEST_F(Clocks, GoAgainOnceOnePlayerHasBeenBackForTheHoldTime) {
    sit(with_clock(60));
    rig.restart();
    auto& second = come_back(Seat::second);
    rig.pass(179s);
    EXPECT_EQ(second.catch_up().result, std::nullopt);
    rig.pass(1s);
    EXPECT_EQ(second.catch_up().result->loser, Seat::first);
}

}  // namespace
}  // namespace nim::test
