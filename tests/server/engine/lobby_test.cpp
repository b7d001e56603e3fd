#include "tests/server/engine/two_players.hpp"

namespace nim::test {
namespace {

using Lobbies = TwoPlayers;

TEST_F(Lobbies, OnlyPingMayComeBeforeHello) {
    auto& stranger = rig.connect();
    stranger.ask<Pong>(Ping{});
    EXPECT_EQ(stranger.refusal(List{}), Reason::hello_first);
    EXPECT_EQ(stranger.refusal(Hello{version, " "}), Reason::bad_name);
    EXPECT_EQ(ada.refusal(Hello{version, "Ada"}), Reason::not_allowed);
    EXPECT_EQ(stranger.refusal(Hello{2, ""}), Reason::unsupported_protocol);
    EXPECT_TRUE(stranger.is_closed());
}

TEST_F(Lobbies, SilenceIsCutOffOnlyBeforeHello) {
    auto& stranger = rig.connect();
    rig.pass(9999ms);
    EXPECT_FALSE(stranger.has_mail());
    rig.pass(1ms);
    EXPECT_EQ(stranger.next<Error>().reason, Reason::hello_timeout);
    rig.pass(100h);
    ada.ask<Pong>(Ping{});
}

TEST_F(Lobbies, BadRulesAreRefusedByName) {
    const auto error = ada.ask<Error>(Create{room_with({3, 0})});
    EXPECT_EQ(error.reason, Reason::bad_rules);
    EXPECT_THAT(error.message, testing::HasSubstr("rules.piles"));
}

TEST_F(Lobbies, TheListPagesThroughPublicRoomsWithThoseThatWaitFirst) {
    sit();
    rig.greeted("Hidden").enter(Create{{.is_private = true}});
    auto& gone = rig.greeted("Gone");
    gone.enter(Create{});
    gone.drop();
    for (int room = 0; room < 55; ++room) rig.greeted("Host").enter(Create{});

    const auto first = ada.ask<Rooms>(List{});
    ASSERT_TRUE(first.next);
    const auto second = ada.ask<Rooms>(List{first.next});
    EXPECT_EQ(first.rooms.size(), 50U);
    ASSERT_EQ(second.rooms.size(), 6U);
    EXPECT_EQ(second.rooms.back().room, seats.first.room);
    EXPECT_EQ(second.next, std::nullopt);
}

TEST_F(Lobbies, QuickJoinsTheLongestWaitingConnectedPlayerWhoseRoomFits) {
    rig.greeted("By create").enter(Create{});
    auto& gone = rig.greeted("Gone");
    gone.enter(Quick{});
    gone.drop();
    const Code plain = ada.enter(Quick{}).room;
    const Code advanced = bo.enter(Quick{.mode = Mode::advanced}).room;
    EXPECT_NE(plain, advanced);
    EXPECT_EQ(rig.greeted("Cy").enter(Quick{}).room, plain);
    EXPECT_EQ(rig.greeted("Di").enter(Quick{Rules{}}).room, advanced);
}

TEST_F(Lobbies, QuickPassesOverOtherRulesAndModes) {
    const Rules rules{Piles{4, 5}};
    rig.greeted("Other rules").enter(Quick{Rules{Piles{4, 6}}});
    const Code beginner = ada.enter(Quick{rules}).room;
    const Code advanced = bo.enter(Quick{rules, Mode::advanced}).room;
    EXPECT_NE(beginner, advanced);
    EXPECT_EQ(rig.greeted("Cy").enter(Quick{.mode = Mode::advanced}).room, advanced);
    EXPECT_EQ(rig.greeted("Di").enter(Quick{rules}).room, beginner);
    EXPECT_EQ(rig.greeted("Ed").enter(Quick{rules}).seat, Seat::first);
}

TEST(Limits, OnlyRoomsWithSomeoneConnectedCount) {
    Rig rig{{.max_rooms = 1}};
    auto& first = rig.greeted("Ada");
    const Joined seat = first.enter(Create{});
    auto& second = rig.greeted("Bo");
    EXPECT_EQ(second.refusal(Create{}), Reason::server_full);
    first.drop();
    second.enter(Create{});
    EXPECT_EQ(rig.greeted("Ada").enter(Resume{seat.token}).room, seat.room);
}

TEST(Limits, RoomsMadeAndDroppedByTheThousandLeaveNothingInMemory) {
    Rig rig;
    for (int room = 0; room < 2000; ++room) {
        auto& vandal = rig.greeted("Vandal");
        vandal.enter(Create{});
        vandal.drop();
    }
    EXPECT_EQ(rig.stats().entries, 0U);
}

}  // namespace
}  // namespace nim::test
