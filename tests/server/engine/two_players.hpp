#pragma once

#include <gmock/gmock.h>

#include "tests/support/rig.hpp"

namespace nim::test {

/// Ada and Bo, greeted, with a hold time of 120 seconds.
class TwoPlayers : public testing::Test {
protected:
    void sit(const RoomSettings& settings = room_with({3, 4, 5})) {
        seats = seat_together(ada, bo, settings);
    }
    [[nodiscard]] std::string code() const { return seats.first.room.text(); }

    /// The move, with both players' states read.
    State play(Peer& mover, int pile, Stones count) {
        mover.take(pile, count);
        return (&mover == &ada ? bo : ada).next<State>();
    }

    Rig::Client& come_back(Seat seat) {
        Rig::Client& client = rig.greeted("Anyone");
        client.enter(Resume{seats[seat].token});
        return client;
    }

    Rig rig;
    Rig::Client& ada = rig.greeted("Ada");
    Rig::Client& bo = rig.greeted("Bo");
    PerSeat<Joined> seats;
};

}  // namespace nim::test
