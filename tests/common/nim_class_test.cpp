#include <gtest/gtest.h>

#include <nim/nim.hpp>

namespace nim::test {
namespace {

std::string printed(const Nim& game) {
    testing::internal::CaptureStdout();
    game.print();
    return testing::internal::GetCapturedStdout();
}

TEST(NimClass, FollowsTheHandoutsTrace) {
    Nim game(11, 10, 5);
    EXPECT_FALSE(game.is_game_over());
    EXPECT_EQ(game.get_players_turn(), 1);
    EXPECT_TRUE(game.take_turn(1, 10));
    EXPECT_EQ(printed(game), "Player 2: 1 10 5\n");
    EXPECT_TRUE(game.take_turn(2, 10));
    EXPECT_EQ(printed(game), "Player 1: 1 0 5\n");
    EXPECT_TRUE(game.take_turn(3, 5));
    EXPECT_EQ(printed(game), "Player 2: 1 0 0\n");
    EXPECT_TRUE(game.is_game_over());
    EXPECT_FALSE(game.take_turn(1, 1));
    EXPECT_EQ(game.get_players_turn(), 2);
}

TEST(NimClass, AnIllegalMoveChangesNothing) {
    Nim game(5, 6, 7);
    for (const auto& [pile, stones] : {std::pair{0, 1}, {4, 1}, {1, 0}, {1, -1}, {1, 6}})
        EXPECT_FALSE(game.take_turn(pile, stones));
    EXPECT_EQ(printed(game), "Player 1: 5 6 7\n");
}

TEST(NimClass, HoldsOnlyTheTurnAndThreePiles) { EXPECT_EQ(sizeof(Nim), 4 * sizeof(int)); }

TEST(NimClass, AssertsTheRangeOfEachPile) {
    EXPECT_DEATH(Nim(4, 5, 5), "can_be_dealt");
    EXPECT_DEATH(Nim(5, 5, 12), "can_be_dealt");
}

TEST(NimClass, RandomGamesDiffer) {
    std::set<std::string> deals;
    for (int round = 0; round < 30; ++round) deals.insert(printed(Nim{}));
    EXPECT_GT(deals.size(), 5U);
}

}  // namespace
}  // namespace nim::test
