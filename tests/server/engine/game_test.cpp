#include "tests/server/engine/two_players.hpp"

namespace nim::test {
namespace {

using Games = TwoPlayers;

TEST_F(Games, AGameRunsFromWaitingToItsResult) {
    const Joined created = ada.enter(Create{room_with({1, 2}, LastStone::loses)});
    EXPECT_EQ(ada.state.status, Status::waiting);
    EXPECT_EQ(ada.state.piles, Piles{});
    EXPECT_EQ(ada.refusal(Play{{Pile{1}, 1}}), Reason::not_playing);
    EXPECT_EQ(bo.enter(Join{created.room.text()}).seat, Seat::second);
    EXPECT_EQ(ada.next<State>(), bo.state);

    EXPECT_EQ(play(ada, 2, 2).last_move, (SeatMove{Seat::first, {Pile{2}, 2}}));
    const State last = play(bo, 1, 1);
    EXPECT_EQ(last.result, (Result{Seat::first, Seat::second, Ending::rules}));
    EXPECT_EQ(last.turn, std::nullopt);
    EXPECT_EQ(last.players.first->wins, 1);
}

TEST_F(Games, ARefusedMoveGetsTheFirstReasonAndTellsNobodyElse) {
    EXPECT_EQ(ada.refusal(Play{{Pile{1}, 1}}), Reason::not_in_room);
    sit(room_with({2, 3}, LastStone::forbidden));
    play(ada, 1, 2);
    EXPECT_EQ(ada.refusal(Play{{Pile{9}, 0}, {code(), 1, 0}}), Reason::stale_move);
    EXPECT_EQ(bo.refusal(Play{{Pile{2}, 1}, {"KKKKKK", 1, 1}}), Reason::stale_move);
    EXPECT_EQ(ada.refusal(Play{{Pile{9}, 0}}), Reason::not_your_turn);
    EXPECT_EQ(bo.refusal(Play{{Pile{9}, 0}}), Reason::no_such_pile);
    EXPECT_EQ(bo.refusal(Play{{Pile{1}, 0}}), Reason::empty_pile);
    EXPECT_EQ(bo.refusal(Play{{Pile{2}, 4}}), Reason::bad_count);
    EXPECT_EQ(bo.refusal(Play{{Pile{2}, 3}}), Reason::poison_stone);
    EXPECT_FALSE(ada.has_mail());
    EXPECT_EQ(play(bo, 2, 1).piles, (Piles{0, 2}));
}

TEST_F(Games, TheNextGameNeedsBothAndTheStartAlternates) {
    sit();
    EXPECT_EQ(ada.refusal(Again{}), Reason::not_allowed);
    EXPECT_EQ(ada.ask<State>(Resign{}).result->reason, Ending::resigned);
    EXPECT_TRUE(ada.ask<State>(Again{}).players.first->again);
    EXPECT_EQ(bo.catch_up().game, 1);
    const auto next = bo.ask<State>(Again{});
    EXPECT_EQ(next.game, 2);
    EXPECT_EQ(next.turn, Seat::second);
    EXPECT_EQ(next.players.second->wins, 1);
    EXPECT_EQ(bo.refusal(Resign{{.game = 1}}), Reason::stale_move);
}

TEST_F(Games, AChosenStarterStartsEveryGame) {
    sit({.first = Starter::second_seat});
    ada.send(Resign{});
    ada.send(Again{});
    bo.send(Again{});
    EXPECT_EQ(ada.catch_up().game, 2);
    EXPECT_EQ(ada.state.turn, Seat::second);
}

TEST_F(Games, LeavingLosesARunningGameAndClosesTheRoomToNewcomers) {
    sit();
    play(ada, 1, 1);
    bo.ask<Left>(Leave{});
    EXPECT_EQ(ada.next<State>().result, (Result{Seat::first, Seat::second, Ending::left}));
    EXPECT_EQ(ada.refusal(Again{}), Reason::not_allowed);
    EXPECT_EQ(bo.refusal(Join{code()}), Reason::room_full);
    EXPECT_EQ(bo.refusal(Resume{seats.second.token}), Reason::bad_token);
}

TEST_F(Games, TheRoomWaitsAgainIfSeatTwoLeavesBeforeTheFirstMove) {
    sit();
    bo.ask<Left>(Leave{});
    EXPECT_EQ(ada.next<State>().status, Status::waiting);
    EXPECT_EQ(rig.greeted("Cy").enter(Join{code()}).seat, Seat::second);
}

TEST_F(Games, AnInvitationWhoseCreatorHasLeftSaysSo) {
    const Joined seat = ada.enter(Create{});
    ada.ask<Left>(Leave{});
    EXPECT_EQ(bo.ask<Error>(Join{seat.room.text()}), (Error{Reason::room_full, "Ada closed this room."}));
}

TEST_F(Games, AWatcherSeesEveryStateAndMayNotMove) {
    sit();
    auto& watcher = rig.greeted("Cy");
    watcher.ask<Watching>(Watch{code()});
    EXPECT_EQ(watcher.next<State>(), ada.state);
    EXPECT_EQ(watcher.refusal(Play{{Pile{1}, 1}}), Reason::not_allowed);
    EXPECT_EQ(watcher.refusal(Create{}), Reason::already_in_room);
    const State moved = play(ada, 1, 1);
    EXPECT_EQ(watcher.next<State>(), moved);
}

TEST_F(Games, AnIdIsRepeatedInTheDirectReplyAndNeverInAState) {
    ada.send(Create{}, "mine");
    EXPECT_EQ(ada.read().id, RequestId{"mine"});
    EXPECT_EQ(ada.read().id, std::nullopt);
    ada.send(Again{}, std::int64_t{7});
    EXPECT_EQ(ada.read().id, RequestId{std::int64_t{7}});
}

}  // namespace
}  // namespace nim::test
