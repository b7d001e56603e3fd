#include <gmock/gmock.h>

#include <nim/computer.hpp>
#include <nim/random.hpp>
#include <nim/solver.hpp>
#include <nim/wording.hpp>

#include "tests/support/referee.hpp"

namespace nim::test {
namespace {

TEST(Solver, AgreesWithBruteForceOnEveryPositionOfEverySmallGame) {
    for (const Rules& rules : small_games()) {
        Referee referee{rules};
        const Solver solver = Solver::make(rules, largest_deal(rules)).value();
        for (const Position& position : positions_below(rules)) {
            if (rules.last_stone == LastStone::forbidden && stones_left(position) == 0) continue;
            std::vector<Move> winning = referee.moves(position);
            std::erase_if(winning,
                          [&](const Move& move) { return referee.is_won(Referee::next(position, move)); });
            ASSERT_EQ(solver.is_won(position), referee.is_won(position))
                << describe(rules) << testing::PrintToString(position.piles);
            ASSERT_EQ(solver.winning_moves(position), winning)
                << describe(rules) << testing::PrintToString(position.piles);
        }
    }
}

TEST(Solver, KnowsTheClassicGamesAtAnySize) {
    const auto is_won = [](const Piles& piles, Take take, LastStone ending) {
        return Solver::make({piles, take, ending}, piles).value().is_won({piles});
    };
    EXPECT_TRUE(is_won({4096, 1000, 1000}, Take::any, LastStone::wins));
    EXPECT_FALSE(is_won({1024, 2048, 3072}, Take::any, LastStone::loses));
    EXPECT_FALSE(is_won({8191}, Take::half, LastStone::forbidden));
    EXPECT_TRUE(is_won({8192}, Take::half, LastStone::forbidden));
    EXPECT_FALSE(is_won({1618, 2618}, Take::wythoff, LastStone::wins));
    EXPECT_FALSE(is_won({6765}, Take::fibonacci, LastStone::wins));
    EXPECT_TRUE(is_won({6766}, Take::fibonacci, LastStone::wins));
}

TEST(Solver, GivesNoAnswerPastItsBound) {
    const Piles large(10, 1000);
    EXPECT_FALSE(Solver::make({large, Take::half, LastStone::loses}, large));
    EXPECT_TRUE(Solver::make({large, Take::half, LastStone::wins}, large));
}

TEST(Solver, AMistakeIsAMoveFromAWonPositionToALostOne) {
    Game game{{Piles{2, 3}}, {2, 3}, Seat::first};
    for (const Move& move : {Move{Pile{1}, 1}, Move{Pile{2}, 2}, Move{Pile{1}, 1}})
        ASSERT_FALSE(game.play(game.turn(), move));
    EXPECT_EQ(find_mistakes(game).value(), (Corrections{Move{Pile{2}, 1}, std::nullopt, std::nullopt}));
}

/// The winner, where the first skill has the first move.
Seat duel(const Rules& rules, PerSeat<Skill> skills, Random& random) {
    Game game{rules, deal(rules, random), Seat::first};
    while (!game.is_over())
        if (game.play(game.turn(), choose_move(skills[game.turn()], rules, game.position(), random)))
            throw std::logic_error{"an illegal move"};
    return game.winner().value();
}

TEST(Computer, PerfectWinsEveryWonStartAgainstAnyone) {
    SeededRandom random{3};
    for (const Rules& rules : small_games()) {
        const bool starter_wins = Referee{rules}.is_won({largest_deal(rules)});
        for (const Skill opponent : {Skill::random, Skill::fair, Skill::perfect})
            EXPECT_EQ(
                duel(rules,
                     starter_wins ? PerSeat{Skill::perfect, opponent} : PerSeat{opponent, Skill::perfect},
                     random),
                starter_wins ? Seat::first : Seat::second)
                << describe(rules);
    }
}

TEST(Computer, PerfectMakesALostGameLast) {
    SeededRandom random{3};
    EXPECT_EQ(choose_move(Skill::perfect, {}, {{20, 20}}, random).count, 1);
}

TEST(Computer, FairBeatsRandomPlayButLosesWonStartsToGoodPlay) {
    SeededRandom random{3};
    int beats_random = 0;
    int beats_perfect = 0;
    for (int round = 0; round < 200; ++round) {
        beats_random += duel({}, {Skill::random, Skill::fair}, random) == Seat::second ? 1 : 0;
        beats_perfect += duel({}, {Skill::fair, Skill::perfect}, random) == Seat::first ? 1 : 0;
    }
    EXPECT_GT(beats_random, 160);
    EXPECT_LT(beats_perfect, 50);
}

TEST(Computer, FairNeverSlipsInTheEndgame) {
    SeededRandom random{3};
    for (int round = 0; round < 50; ++round)
        EXPECT_EQ(choose_move(Skill::fair, {}, {{1, 2, 5}}, random), (Move{Pile{3}, 2}));
}

}  // namespace
}  // namespace nim::test
