#include "tests/server/engine/two_players.hpp"

namespace nim::test {
namespace {

using Guessing = TwoPlayers;

TEST_F(Guessing, TheTwentyFirstWrongGuessClosesTheConnection) {
    for (int guess = 0; guess < 10; ++guess) {
        EXPECT_EQ(ada.refusal(Join{"KKKKKK"}), Reason::no_such_room);
        EXPECT_EQ(ada.refusal(Resume{"KKKKKKnonsense"}), Reason::bad_token);
    }
    EXPECT_EQ(ada.refusal(Watch{"?"}), Reason::too_many_guesses);
    EXPECT_TRUE(ada.is_closed());
}

TEST_F(Guessing, AGuessersAddressIsDelayedButNeverRefusedAndARightTokenNeverWaits) {
    sit();
    // As many as 500 pupils who each mistype twice.
    for (int pupil = 0; pupil < 500; ++pupil) {
        auto& client = rig.greeted("Pupil", "school");
        for (int slip = 0; slip < 2; ++slip) ASSERT_EQ(client.refusal(Join{"KKKKKK"}), Reason::no_such_room);
    }
    auto& late = rig.greeted("Late", "school");
    late.send(Watch{code()});
    EXPECT_FALSE(late.has_mail());
    rig.greeted("Bo", "school").enter(Resume{seats.second.token});
    rig.greeted("Cy", "elsewhere").ask<Watching>(Watch{code()});
    rig.pass(200ms);
    late.next<Watching>();
}

TEST_F(Guessing, RightCodesCostAnAddressNothing) {
    sit();
    auto& watcher = rig.greeted("Cy");
    for (int look = 0; look < 1500; ++look) {
        watcher.ask<Watching>(Watch{code()});
        watcher.next<State>();
        watcher.ask<Left>(Leave{});
    }
}

TEST_F(Guessing, AWrongTokenIsRefusedAlikeWhateverItsCodeNames) {
    sit();
    auto& cy = rig.greeted("Cy");
    const std::string tournament = cy.ask<Hosting>(Host{}).event.text();
    for (Rig::Client* guesser : {&cy, &ada}) {
        const auto unknown = guesser->ask<Error>(Resume{"KKKKKKnonsense"});
        for (const std::string& real : {code(), tournament})
            EXPECT_EQ(guesser->ask<Error>(Resume{real + "nonsense"}), unknown);
    }
}

TEST_F(Guessing, WrongTokensSpendTheBudgetAndThenWaitForTheirRefusal) {
    sit();
    for (int guess = 0; guess < 1000; ++guess)
        ASSERT_EQ(rig.greeted("Guesser", "school").refusal(Resume{"KKKKKKnonsense"}), Reason::bad_token);
    auto& late = rig.greeted("Guesser", "school");
    late.send(Resume{code() + "nonsense"});
    EXPECT_FALSE(late.has_mail());
    rig.greeted("Bo", "school").enter(Resume{seats.second.token});
    rig.pass(200ms);
    EXPECT_EQ(late.next<Error>().reason, Reason::bad_token);
}

TEST_F(Guessing, ThousandsOfRightCodesAtOnceWaitOnlyForTheirLoad) {
    sit();
    ada.drop();
    bo.drop();
    std::vector<Rig::Client*> crowd(2000);
    for (Rig::Client*& pupil : crowd) pupil = &rig.greeted("Pupil");
    rig.overtake(
        [&] {
            for (Rig::Client* pupil : crowd) pupil->send(Watch{code()});
        },
        [] {});
    for (Rig::Client* pupil : crowd) ASSERT_EQ(pupil->next<Watching>().room, seats.first.room);
}

}  // namespace
}  // namespace nim::test
