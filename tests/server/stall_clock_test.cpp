#include "server/engine/scheduling/stall_clock.hpp"

#include <gtest/gtest.h>

namespace nim::server {
namespace {

using namespace std::chrono_literals;

class Stalls : public testing::Test {
protected:
    /// How far the clock moves while it is read at every heartbeat for that long.
    Millis run_for(Millis length) {
        const Time before = clock.read(steady);
        for (const Time end = steady + length; steady < end;)
            clock.read(steady = std::min(end, clock.next_heartbeat()));
        return clock.read(steady) - before;
    }

    StallClock clock;
    Time steady{1h};
};

TEST_F(Stalls, QuickCommitsDoNotStopTheClock) {
    clock.commit_began(steady);
    EXPECT_EQ(run_for(150ms), 150ms);
    clock.commit_ended(steady);
    EXPECT_EQ(run_for(1s), 1s);
    EXPECT_EQ(clock.read(steady), steady);
}

TEST_F(Stalls, ASlowCommitCostsNothingInTheEnd) {
    clock.commit_began(steady);
    EXPECT_EQ(run_for(5s), StallClock::stall_threshold);
    clock.commit_ended(steady);
    EXPECT_EQ(run_for(StallClock::stall_threshold), 0ms);
    EXPECT_EQ(run_for(1s), 1s);
    EXPECT_EQ(clock.read(steady), steady - 5s);
    EXPECT_EQ(clock.to_steady(clock.read(steady) + 1s), steady + 1s);
}

TEST_F(Stalls, AFailedCommitStopsTheClockAtOnce) {
    clock.commit_began(steady);
    clock.commit_failed(steady);
    EXPECT_EQ(run_for(50ms), 0ms);
    clock.commit_ended(steady);
    EXPECT_EQ(run_for(1s), 1s - StallClock::stall_threshold);
}

TEST_F(Stalls, ASilentGatewayStopsTheClockAndItsReturnGivesTheRestBack) {
    clock.all_heard_at(steady, steady);
    EXPECT_EQ(run_for(1500ms), StallClock::stall_threshold);
    clock.all_heard_at(steady, steady - 1500ms);
    EXPECT_EQ(run_for(400ms), 0ms);
    clock.all_heard_at(steady, std::nullopt);
    EXPECT_EQ(run_for(1s), 1s - StallClock::stall_threshold);
}

TEST_F(Stalls, AStoppedProcessWakesAtTheTimeThatItLastSaw) {
    const Time before = clock.read(steady);
    EXPECT_EQ(clock.read(steady += 3s), before);
    EXPECT_EQ(run_for(StallClock::stall_threshold), 0ms);
    EXPECT_EQ(run_for(1s), 1s);
}

TEST_F(Stalls, AGapWhileNobodyWaitsIsNone) {
    const Time before = clock.read(steady);
    clock.idle();
    EXPECT_EQ(clock.read(steady += 3s), before + 3s);
    EXPECT_EQ(clock.read(steady += 3s), before + 3s);
}

TEST_F(Stalls, TheClockNeverGoesBack) {
    const Time before = clock.read(steady);
    EXPECT_EQ(clock.read(steady - 1s), before);
}

}  // namespace
}  // namespace nim::server
