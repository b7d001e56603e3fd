#include <gmock/gmock.h>

#include <nim/lesson.hpp>
#include <nim/solver.hpp>
#include <nim/wording.hpp>

#include "tests/support/referee.hpp"

namespace nim::test {
namespace {

using testing::HasSubstr;

std::string lesson_text(const Rules& rules, const Position& position) {
    std::string text;
    for (const std::string& line : lesson_for(rules, position)) text += line + '\n';
    return text;
}

std::string lesson_text(const Rules& rules) { return lesson_text(rules, {largest_deal(rules)}); }

TEST(Lesson, HeadsTheBinaryColumnsAndShowsWhatTheMoveLeaves) {
    EXPECT_THAT(lesson_text({Piles{3, 4, 5}}),
                AllOf(HasSubstr("in binary"), HasSubstr("the column under 2 is odd"),
                      HasSubstr("Taking 2 from pile 1 leaves 1, 4, 5, which is balanced:\n"
                                "              4 2 1\n"
                                "  Pile 1:  1  0 0 1\n"
                                "  Pile 2:  4  1 0 0\n"
                                "  Pile 3:  5  1 0 1\n"
                                "  1s in all   2 0 2\n")));
}

TEST(Lesson, InALostPositionSaysWhatTheOpponentCanKeepDoing) {
    for (const Rules& rules :
         {Rules{Piles{1, 2, 3}}, Rules{Piles{1, 1, 1}, Take::any, LastStone::loses},
          Rules{Piles{3, 5}, Take::wythoff}, Rules{Piles{13}, Take::fibonacci},
          Rules{Piles{8}, Take::listed, LastStone::wins, {1, 2, 3}}, Rules{Piles{5, 5}, Take::half}})
        EXPECT_THAT(lesson_text(rules), AllOf(HasSubstr("your opponent can"), Not(HasSubstr("Taking")),
                                              Not(HasSubstr("nim-sum"))))
            << describe(rules);
}

TEST(Lesson, GivesTheExceptionWhereNobodyWantsTheLastStone) {
    EXPECT_THAT(lesson_text({Piles{3, 4, 5}}), Not(HasSubstr("exception")));
    EXPECT_THAT(lesson_text({Piles{3, 4, 5}, Take::any, LastStone::loses}), HasSubstr("exception"));
    EXPECT_THAT(lesson_text({Piles{1, 4, 1}, Take::any, LastStone::loses}),
                HasSubstr("leaves 1, 1, 1: an odd number of piles of 1."));
}

TEST(Lesson, AListOfSafePositionsEndsWithTheOneThatTheMoveReaches) {
    EXPECT_THAT(lesson_text({Piles{30}, Take::listed, LastStone::wins, {10}}),
                AllOf(HasSubstr("are: 0 to 9, 20.\n"), HasSubstr("leaves 20,")));
    EXPECT_THAT(lesson_text({Piles{12, 19}, Take::wythoff}),
                AllOf(HasSubstr("(9, 15), (11, 18).\n"), HasSubstr("leaves 11, 18,")));
    EXPECT_THAT(lesson_text({Piles{9999}, Take::listed, LastStone::wins, {1, 2, 3}}),
                HasSubstr("16, 20, ..., 9992, 9996.\n"));
    EXPECT_THAT(lesson_text({Piles{3236, 6000}, Take::wythoff}), HasSubstr(", (3236, 5236).\n"));
}

TEST(Lesson, ExplainsAGrundyValueBeforeItUsesOne) {
    const std::string text = lesson_text({Piles{5, 7}, Take::listed, LastStone::wins, {1, 2}});
    EXPECT_THAT(text, AllOf(HasSubstr("  Score  0 1 2 0 1 2 0 1\n"),
                            HasSubstr("a pile of 7 can become one that scores 0 or 2, so it scores 1.")));
    EXPECT_LT(text.find("called its Grundy value"), text.find("Your piles of 5, 7 score 2, 1."));
}

/// What a lesson says of the position that its move reaches.
void check_claims(const Rules& rules, const Position& position, const Move& move) {
    const std::string text = lesson_text(rules, position);
    const Piles left = after(position, move).piles;
    ASSERT_THAT(text, HasSubstr("Taking " + std::to_string(move.count) + " "));
    const auto [low, high] = std::ranges::minmax(left);
    if (text.find("safe pairs") != std::string::npos) {
        ASSERT_THAT(text, HasSubstr("(" + std::to_string(low) + ", " + std::to_string(high) + ")"));
    } else if (text.find("safe piles") != std::string::npos) {
        ASSERT_THAT(text, HasSubstr(" " + std::to_string(low) + ".\nNo move"));
    } else if (text.find("smallest part") != std::string::npos) {
        ASSERT_THAT(text, HasSubstr("smallest part, " + std::to_string(move.count) + "."));
    } else if (const auto row = text.rfind("1s in all"); row != std::string::npos) {
        ASSERT_EQ(text.substr(row + 1, text.find('\n', row) - row).find_first_of("13579"), std::string::npos)
            << text;
    }
}

TEST(Lesson, AgreesWithTheSolversFirstMoveInEverySmallGameThatHasAFormula) {
    for (const Rules& rules : small_games()) {
        EXPECT_NE(lesson_text(rules), "");
        if (needs_search(rules)) continue;
        const Solver solver = Solver::make(rules, largest_deal(rules)).value();
        for (const Position& position : positions_below(rules)) {
            if (!has_legal_move(rules, position) || !solver.is_won(position)) continue;
            ASSERT_NO_FATAL_FAILURE(check_claims(rules, position, solver.winning_moves(position).front()))
                << describe(rules) << testing::PrintToString(position.piles);
        }
    }
}

}  // namespace
}  // namespace nim::test
