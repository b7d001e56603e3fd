#include "tests/server/store/storing.hpp"

namespace nim::test {
namespace {

TEST_F(Storing, EveryFieldComesBack) {
    RoomRecord room = running_room();
    commit({room, finished(room, 7)});
    EXPECT_EQ(store->find_room(room.code), room);
    EXPECT_EQ(store->find_game(room.code, 7), finished(room, 7));
    EXPECT_EQ(store->find_game(room.code, 8), std::nullopt);
    EXPECT_TRUE(store->is_taken(room.code));
    EXPECT_FALSE(store->is_taken(Code::draw(random)));

    room.settings.hints = false;
    room.seats.second->nonce = {};
    ++room.revision;
    EXPECT_EQ(store->find_room(add(room)), room);

    EntrantRecord ada = entrant(add_tournament(EventStatus::open, 0), 1);
    ada.nonce = plain_hash("nonce");
    commit({ada});
    EXPECT_EQ(store->find_entrants(ada.tournament).at(0).nonce, ada.nonce);
}

TEST_F(Storing, LoggedMovesReachTheirRoomsAtEveryStepOfFolding) {
    std::vector<RoomRecord> rooms;
    for (int count = 0; count < 250; ++count) commit({rooms.emplace_back(running_room())});
    for (int step = 0; step < 12; ++step) {
        for (RoomRecord& room : rooms) {
            const MoveRecord move = move_in(room);
            commit({move, move});
        }
        store->tidy(now += 1h);
        if (step % 5 == 4) reopen();
        for (const RoomRecord& room : rooms) ASSERT_EQ(store->find_room(room.code), room) << step;
    }
    for (int round = 0; round < 2; ++round, now += 1h) tidy();
    EXPECT_EQ(rows_in("move_log"), 0);
    reopen();
    EXPECT_EQ(store->find_room(rooms.front().code), rooms.front());
    EXPECT_EQ(rooms.front().history.moves.size(), 13U);
}

TEST_F(Storing, ALoggedMoveThatWasUndoneIsNotPlayedAgain) {
    RoomRecord room = running_room();
    commit({room});
    commit({move_in(room)});
    room.history.moves.pop_back();
    ++room.revision;
    commit({room});
    reopen();
    EXPECT_EQ(store->find_room(room.code), room);
}

TEST_F(Storing, ACommitThatRunsOutOfSpaceAtAnyPageStoresNothing) {
    const RoomRecord first = running_room();
    commit({first});
    RoomRecord moved = first;
    std::vector<Record> records{move_in(moved)};
    for (int game = 1; game < 200; ++game)
        records.insert(records.end(), {running_room(), finished(first, game)});
    int failures = 0;
    for (auto pages = database.number("PRAGMA page_count"); !store->find_game(first.code, 1); ++pages) {
        ASSERT_EQ(store->find_room(first.code), first);
        ASSERT_EQ(rows_in("rooms"), 1);
        database.execute("PRAGMA max_page_count = " + std::to_string(pages));
        try {
            commit(records);
        } catch (const StoreError& error) {
            EXPECT_THAT(error.what(), testing::HasSubstr("full"));
            ++failures;
        }
    }
    EXPECT_GT(failures, 10);
    EXPECT_EQ(store->find_room(first.code)->history.moves.size(), 2U);
}

TEST_F(Storing, MarkingACodeInUseWritesNothing) {
    database.execute("PRAGMA query_only = 1");
    EXPECT_NO_THROW(commit({InUse{.code = Code::draw(random)}}));
    EXPECT_THROW(commit({running_room()}), StoreError);
}

TEST_F(Storing, AClockThatIsSetForwardMovesOnlyTheTimesOfThisRun) {
    const RoomRecord earlier = running_room();
    commit({earlier, finished(earlier, 1)});
    now += 1h;
    reopen();
    const RoomRecord room = running_room();
    commit({room, finished(room, 1)});
    const Code tournament = add_tournament(EventStatus::open, 0);
    for (int jump = 0; jump < 2; ++jump) {
        const WallTime from = std::exchange(now, now + std::chrono::days{40});
        store->shift_times(from, now);
    }
    reopen();
    tidy();
    EXPECT_EQ(store->find_room(room.code).value().idle_since, now);
    EXPECT_EQ(store->find_game(room.code, 1).value().finished, now);
    EXPECT_EQ(store->find_tournament(tournament).value().record.idle_since, now);
    EXPECT_FALSE(store->find_room(earlier.code));
    EXPECT_FALSE(store->find_game(earlier.code, 1));
}

TEST_F(Storing, AShiftOfTimesThatFailedIsMadeBeforeAnythingExpires) {
    const Code room = add(running_room());
    const WallTime from = std::exchange(now, now + std::chrono::days{40});
    database.execute("PRAGMA query_only = 1");
    EXPECT_THROW(store->shift_times(from, now), StoreError);
    database.execute("PRAGMA query_only = 0");
    tidy();
    EXPECT_EQ(store->find_room(room).value().idle_since, now);
}

}  // namespace
}  // namespace nim::test
