// Each file in formats/ was written by the server that had that format, and is never made anew.
#include "server/store/sqlite/format.hpp"

#include <gtest/gtest.h>

#include "server/store/sqlite/data_folder.hpp"
#include "server/store/sqlite/sqlite_store.hpp"
#include "tests/support/files.hpp"
#include "tests/support/peer.hpp"

namespace nim::test {
namespace {

struct OldData {
    explicit OldData(int format) {
        fs::copy_file(source_file("tests/server/store/formats/" + std::to_string(format) + ".db"),
                      folder / "nim.db");
        store.emplace(database.emplace(data.open()), server::Retention{}, server::WallTime{});
    }

    TempFolder folder;
    server::DataFolder data{folder.path()};
    std::optional<server::Database> database;
    std::optional<server::SqliteStore> store;
};

TEST(Formats, EveryFormatOpensWhole) {
    const Code code = Code::parse("NMFXK4").value();
    for (int format = 1; format <= server::newest_format(); ++format) {
        OldData old{format};
        EXPECT_EQ(old.database->number("PRAGMA user_version"), server::newest_format());
        const server::RoomRecord room = old.store->find_room(code).value();
        EXPECT_EQ(room.settings, (RoomSettings{.rules = {Piles{3, 4, 5}, Take::any, LastStone::loses},
                                               .hints = true,
                                               .clock = ClockSetting{600, 2}}));
        EXPECT_EQ(room.history, (server::History{{3, 4, 5}, Seat::second, {{Pile{1}, 2}, {Pile{2}, 1}}}));
        EXPECT_EQ(room.seats.first->name, "Zoë");
        EXPECT_EQ(room.seats.first->wins, 1);
        EXPECT_EQ(old.store->find_game(code, 1).value().result,
                  (Result{Seat::first, Seat::second, Ending::resigned}));
    }
}

TEST(Formats, AnEventOfFormatTwoOpensWhole) {
    OldData old{2};
    const auto event = old.store->find_tournament(Code::parse("KQDKH4").value()).value();
    EXPECT_EQ(event.record.settings.title, "Class 7b");
    ASSERT_EQ(event.entrants.size(), 3U);
    EXPECT_EQ(event.entrants[1].wins, 1);
    EXPECT_EQ(event.entrants[2].byes, 1);
    EXPECT_EQ(event.open_matches.at(0).game, 2);
    EXPECT_EQ(old.store->find_tournament_games(event.record.code, 0, INT32_MAX, 10).at(0).mistakes,
              (PerSeat{1, 0}));
}

}  // namespace
}  // namespace nim::test
