#include <gmock/gmock.h>

#include "server/store/sqlite/sqlite_store.hpp"
#include "tests/support/peer.hpp"

namespace nim::test {
namespace {

using namespace server;
using namespace std::chrono_literals;

class Storing : public testing::Test {
protected:
    RoomRecord running_room() {
        RoomRecord room{
            Code::draw(random),
            {{Piles{300, 400}, Take::wythoff}, Mode::advanced, Starter::random, true, {}, true, {{60, 2}}},
            true};
        room.seats = {Occupant{"Zoë'; DROP TABLE rooms;--", plain_hash("one"), 3, true},
                      Occupant{"李", plain_hash("two"), 4, false, true}};
        room.game = 8;
        room.history = {{300, 400}, Seat::second, {{Pile{1}, 260, Pile{2}}}};
        room.clocks = {1234ms, 5678ms};
        room.clock_run = RunId{INT64_MAX};
        room.idle_since = now;
        return room;
    }

    FinishedGame finished(const RoomRecord& room, int game) {
        return {room.code, game, room.settings, {"Ada", "Bo"}, room.history, {}, now};
    }
    void commit(const std::vector<Record>& records) { store->commit(records); }
    void reopen(const Retention& retention = {}) { store.emplace(database, retention, now); }

    void tidy() {
        while (store->tidy(now)) continue;
    }

    SeededRandom random{1};
    WallTime now{std::chrono::days{20'000}};
    Database database{":memory:", Database::Opening::or_create};
    std::optional<SqliteStore> store{std::in_place, database, Retention{}, now};
};

TEST_F(Storing, EveryFieldComesBack) {
    const RoomRecord room = running_room();
    commit({room, finished(room, 7)});
    EXPECT_EQ(store->find_room(room.code), room);
    EXPECT_EQ(store->find_game(room.code, 7), finished(room, 7));
    EXPECT_EQ(store->find_game(room.code, 8), std::nullopt);
    EXPECT_TRUE(store->is_taken(room.code));
    EXPECT_FALSE(store->is_taken(Code::draw(random)));
}

TEST_F(Storing, LoggedMovesReachTheirRoomsAtEveryStepOfFolding) {
    std::vector<RoomRecord> rooms;
    for (int count = 0; count < 250; ++count) commit({rooms.emplace_back(running_room())});
    const auto move_everywhere = [&] {
        for (RoomRecord& room : rooms) {
            const MoveRecord move{
                room.code, 8, static_cast<int>(room.history.moves.size()), {Pile{2}, 1}, 999h};
            commit({move, move});
            apply(move, room);
        }
    };
    for (int step = 0; step < 12; ++step) {
        move_everywhere();
        store->tidy(now += 1h);
        if (step % 5 == 4) reopen();
        for (const RoomRecord& room : rooms) ASSERT_EQ(store->find_room(room.code), room) << step;
    }
    for (int round = 0; round < 2; ++round, now += 1h) tidy();
    EXPECT_EQ(database.number("SELECT count(*) FROM move_log"), 0);
    reopen();
    EXPECT_EQ(store->find_room(rooms.front().code), rooms.front());
}

TEST_F(Storing, ACommitThatRunsOutOfSpaceAtAnyPageStoresNothing) {
    const RoomRecord first = running_room();
    commit({first});
    std::vector<Record> records{MoveRecord{first.code, 8, 1, {Pile{2}, 1}}};
    for (int game = 1; game < 200; ++game)
        records.insert(records.end(), {running_room(), finished(first, game)});
    int failures = 0;
    for (auto pages = database.number("PRAGMA page_count"); !store->find_game(first.code, 1); ++pages) {
        ASSERT_EQ(store->find_room(first.code), first);
        ASSERT_EQ(database.number("SELECT count(*) FROM rooms"), 1);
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

TEST_F(Storing, ARoomWithSomeoneInItOutlastsItsOldGames) {
    RoomRecord room = running_room();
    room.idle_since.reset();
    commit({room, finished(room, 1)});
    now += std::chrono::days{31};
    commit({finished(room, 2)});
    tidy();
    EXPECT_FALSE(store->find_game(room.code, 1));
    EXPECT_TRUE(store->find_game(room.code, 2));
    reopen();
    EXPECT_EQ(store->find_room(room.code)->idle_since, now);
}

TEST_F(Storing, AtTheSizeLimitTheOldestFinishedGamesGoAndNoRunningGame) {
    reopen({.max_bytes = 300'000});
    const RoomRecord room = running_room();
    commit({room});
    for (int game = 1; game <= 3000; ++game) commit({finished(room, game)});
    tidy();
    EXPECT_LE(bytes_in_use(database), 300'000);
    EXPECT_FALSE(store->find_game(room.code, 1));
    EXPECT_TRUE(store->find_game(room.code, 3000));
    EXPECT_FALSE(store->is_full());

    for (int count = 0; count < 2000; ++count) commit({running_room()});
    tidy();
    EXPECT_TRUE(store->is_full());
    EXPECT_EQ(database.number("SELECT count(*) FROM rooms"), 2001);
}

TEST_F(Storing, ADamagedRowIsReportedRatherThanPlayed) {
    for (const std::string damage : {"moves = x'01ffff'", "moves = x'01'", "first = 3", "settings = '{}'",
                                     "start = x'0100'", "token1 = x''"}) {
        const RoomRecord room = running_room();
        commit({room});
        database.execute("UPDATE rooms SET " + damage);
        EXPECT_THROW(std::ignore = store->find_room(room.code), StoreError) << damage;
    }
}

}  // namespace
}  // namespace nim::test
