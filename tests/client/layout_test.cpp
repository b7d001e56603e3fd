#include "client/ui/layout.hpp"

#include <clocale>

#include <gmock/gmock.h>

#include "client/ui/board_text.hpp"
#include "client/ui/cells.hpp"

namespace nim::client {
namespace {

TEST(BoardText, ALongPileWrapsInGroupsOfTenWithTheCountsInOneColumn) {
    EXPECT_THAT(board_text({{45, 3}}, 36),
                testing::ElementsAre("Pile 1: |||||||||| ||||||||||  45", "        |||||||||| ||||||||||",
                                     "        |||||", "Pile 2: |||                    3"));
}

TEST(Layout, SaysNothingTwice) {
    const ConsoleState console_state{{{Tone::news, "Ada wins."}, {Tone::news, "Score: 1 to 0."}}};
    const Frame frame = lay_out({.status = "Ada wins."}, console_state, 80, 24);
    EXPECT_EQ(std::ranges::count(frame.rows, U"Ada wins.", &Row::text), 1);
    EXPECT_EQ(std::ranges::count(frame.rows, U"Score: 1 to 0.", &Row::text), 1);
}

TEST(Layout, FitsEveryScreenAndKeepsTheCursorOnIt) {
    ASSERT_NE(std::setlocale(LC_CTYPE, "C.UTF-8"), nullptr);
    const View game{"Title",
                    "connected",
                    std::string(150, 'r'),
                    {{"李雷李雷李雷李雷李雷李雷李雷李雷", "wins 1", true}, {"Bo", "wins 0"}},
                    Board{Piles(10, 1000)},
                    {"lesson"},
                    "Your turn",
                    Question{"Which pile (1-10)?"}};
    const View lobby{.question =
                         Question{"Which?", {"Lobby", std::vector<Choice>(60, {7, "word", "label"})}}};
    const ConsoleState console_state{{{Tone::problem, "A complaint"}}, std::u32string(200, U'雷'), 7};
    for (const View& view : {game, lobby})
        for (const std::size_t width : {1U, 2U, 9U, 40U, 80U})
            for (const std::size_t height : {1U, 2U, 5U, 12U, 24U, 70U}) {
                const Frame frame = lay_out(view, console_state, width, height);
                ASSERT_EQ(frame.rows.size(), height);
                ASSERT_LT(frame.cursor_row, height);
                ASSERT_LT(frame.cursor_column, width);
                for (const Row& row : frame.rows) ASSERT_LE(cells_of(row.text), width);
            }
}

}  // namespace
}  // namespace nim::client
