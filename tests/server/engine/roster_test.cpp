// Who is in a tournament, who is paired, and what others see of them.
#include "tests/server/engine/tournaments.hpp"

namespace nim::test {
namespace {

using testing::HasSubstr;
using testing::Not;

TEST_F(Tournaments, ASwissDoesNotPairThoseWhoHaveLeft) {
    host(Format::swiss, Words(8, "Bot"));
    start();
    at(0).send(Leave{});
    at(2).send(Leave{});
    play_out();
    EXPECT_EQ(standings().summary.round, 3);
    for (const Standing& row : standings().table) {
        EXPECT_EQ(row.wins + row.losses, row.left ? 2 : 6);
        EXPECT_EQ(row.forfeits, row.left ? 2 : 0);
    }
    EXPECT_EQ(standings().summary.planned_rounds, std::nullopt);
}

TEST_F(Tournaments, ASwissPairsWhoWasAbsentOnlyOnceTheyAreBack) {
    host(Format::swiss, Words(6, "Bot"));
    at(0).drop();
    rig.pass(119s);
    start();
    rig.pass(1s);
    for (const int entrant : {3, 5}) teacher->ask<Standings>(order(Action::decide, entrant));
    EXPECT_EQ(standings().summary.round, 2);
    EXPECT_EQ(row_of(1).absent, true);
    EXPECT_EQ(row_of(1).in_match, std::nullopt);
    EXPECT_EQ(row_of(2).in_match, true);
    come_back(0);
    EXPECT_EQ(row_of(1).absent, std::nullopt);
    play_out();
    EXPECT_EQ(row_of(1).wins + row_of(1).losses, 4);
}

TEST_F(Tournaments, ASwissThatCannotGoOnSaysSo) {
    host(Format::swiss, {"Ada", "Bo", "Cy", "Di"}, {Piles{2}}, 3);
    start();
    at(0).send(Leave{});
    at(2).send(Leave{});
    play_out();
    restart(0s);
    EXPECT_EQ(standings().summary.status, EventStatus::finished);
    EXPECT_EQ(standings().summary.rounds, 2);
    EXPECT_EQ(standings().summary.planned_rounds, 3);
}

TEST_F(Tournaments, ASwissLeavesOutWhoTimedOutTwiceAndTheHostSeesIt) {
    host(Format::swiss, Words(4, "Bot"));
    start();
    teacher->ask<Standings>(order(Action::decide, 3));
    rig.pass(90s);
    at(1).send(Play{{Pile{1}, 1}});
    rig.pass(90s);
    EXPECT_EQ(standings().summary.round, 2);
    EXPECT_EQ(row_of(1).timed_out, true);
    EXPECT_EQ(row_of(1).in_match, std::nullopt);
    at(0).catch_up();
    at(0).ask<Entered>(Resume{entrants[0].token});
    EXPECT_EQ(row_of(1).timed_out, std::nullopt);
}

TEST_F(Tournaments, TheFeedNamesWhoWouldBeDroppedAndARoundRobinTakesThemBack) {
    for (const int others : {2, 3, 4, 5}) {
        entrants.clear();
        host(Format::round_robin, {"Gone"});
        for (int other = 0; other < others; ++other) enter("Bot", event.event.text());
        auto& projector = rig.greeted("Projector");
        projector.ask<Watching>(Watch{event.event.text()});
        at(0).drop();
        rig.pass(119s);
        projector.catch_up();
        rig.pass(2s);
        EXPECT_EQ(projector.next<Feed>().standings.table.at(0).absent, true);
        const RemovedEntrant dropped = start().removed.value().at(0);
        EXPECT_EQ(dropped.name, "Gone");
        EXPECT_TRUE(dropped.dropped);
        const auto pass = teacher->ask<Pass>(order(Action::readmit, dropped.entrant));
        EXPECT_EQ(pass.name, "Gone");
        entrants[0].client = &rig.greeted("Laptop");
        EXPECT_EQ(at(0).ask<Entered>(Join{pass.code}).name, "Gone");
        play_out();
        restart(0s);
        EXPECT_EQ(standings().summary.status, EventStatus::finished);
        EXPECT_EQ(std::ssize(standings().table), others + 1);
        for (const Standing& row : standings().table) EXPECT_EQ(row.wins + row.losses, 2 * others);
    }
}

TEST_F(Tournaments, ALatecomerIsRefusedOnceTheLastRoundHasBegun) {
    host(Format::swiss, Words(4, "Bot"));
    start();
    const std::string pass = teacher->ask<Pass>(order(Action::admit)).code;
    for (const int entrant : {1, 3}) teacher->ask<Standings>(order(Action::decide, entrant));
    EXPECT_THAT(teacher->ask<Error>(order(Action::admit)).message, HasSubstr("last round"));
    EXPECT_THAT(teacher->ask<Error>(Join{pass}).message, HasSubstr("last round"));
}

TEST_F(Tournaments, OnlyTheHostSeesARemovedNameUntilItsEntrantIsBack) {
    host(Format::round_robin, {"Ada", "Bo", "Cy", "Rude"});
    start();
    const std::string room = at(3).next<Joined>().room.text();
    const auto all_that_others_see = [&] {
        auto& watcher = rig.greeted("Watcher");
        watcher.ask<Watching>(Watch{room});
        const auto state = watcher.next<State>();
        EXPECT_EQ(state.closed, true);
        watcher.drop();
        return std::array{encode(state),
                          encode(standings()),
                          encode(teacher->ask<Review>(AskReview{room, 1})),
                          encode(teacher->ask<Round>(AskRound{event.event.text(), 1})),
                          exported(Sheet::games),
                          exported(Sheet::standings)};
    };
    auto& watcher = rig.greeted("Watcher");
    watcher.ask<Watching>(Watch{room});
    EXPECT_EQ(watcher.next<State>().closed, std::nullopt);
    EXPECT_EQ(teacher->ask<Standings>(order(Action::remove, 4)).removed.value().at(0).name, "Rude");
    EXPECT_EQ(watcher.catch_up().players.second->name, "(removed)");
    EXPECT_THAT(all_that_others_see(), testing::Each(Not(HasSubstr("Rude"))));
    restart(0s);
    EXPECT_THAT(all_that_others_see(), testing::Each(Not(HasSubstr("Rude"))));
    enter("Sorry", teacher->ask<Pass>(order(Action::readmit, 4)).code);
    EXPECT_THAT(all_that_others_see(), testing::Each(HasSubstr("Rude")));
}

TEST_F(Tournaments, AnExportHasFirstMistakesByesAndForfeitsWithEitherSeparator) {
    host(Format::swiss, {"Ada", "Bo", "Cy"}, {Piles{3}}, 1);
    start();
    for (const std::size_t mover : {0U, 1U, 0U}) at(mover).send(Play{{Pile{1}, 1}});
    at(1).send(Leave{});
    EXPECT_THAT(exported(Sheet::standings, FileType::csv, Separator::semicolon),
                testing::EndsWith(
                    "1;\"Ada\";2;0;1;0;0;false\r\n2;\"Cy\";1;0;0;1;0;false\r\n3;\"Bo\";0;2;2;0;1;true\r\n"));
    EXPECT_THAT(exported(Sheet::games), HasSubstr(",[3],p1-1 p1-1 p1-1,1,p1-1,p1-3,2,p1-1,p1-2\r\n"));
    EXPECT_THAT(
        exported(Sheet::games, FileType::jsonl),
        HasSubstr(
            R"("first_mistake":[{"ply":0,"move":{"pile":1,"count":1},"better":{"pile":1,"count":3}},)"));

    rig.pause_solver(true);
    teacher->send(AskExport{event.event.text(), event.key, Sheet::games});
    EXPECT_FALSE(teacher->has_mail());
    rig.pause_solver(false);
    teacher->next<Export>();
}

TEST_F(Tournaments, ANameThatCannotBeSeenIsRefused) {
    for (const char* name : {"\u200B", "\u00AD", "\u3164", "\u2800", "\uFEFF \u2060", "\uFFA0\u115F",
                             "\uFE0F", "\u0301", "\U000E0041"})
        EXPECT_EQ(rig.connect().refusal(Hello{version, name}), Reason::bad_name) << name;
}

TEST_F(Tournaments, NamesThatLookAlikeAreNumberedAndKeepTheirJoiners) {
    host(Format::swiss, {});
    const auto entered_as = [&](const std::string& name) {
        return rig.greeted(name).ask<Entered>(Join{event.event.text()}).name.value();
    };
    for (const char* name : {"Kim Lee", "Zoë", "Zoe", "KimLee", "👩\u200D🔬", "علی\u200Cرضا", "❤\uFE0F"})
        EXPECT_EQ(entered_as(name), name);
    int number = 1;
    for (const std::string name :
         {"Kim  Lee", "Kim Lee\u200B", "Kim\u00A0Lee", "K\u00ADim\u2800Lee", "Ｋim Lee"})
        EXPECT_EQ(entered_as(name), name + " (" + std::to_string(++number) + ")");
    EXPECT_EQ(entered_as("Zoe\u0308"), "Zoe\u0308 (2)");
    EXPECT_EQ(entered_as("(removed)"), "(removed) (2)");
}

}  // namespace
}  // namespace nim::test
