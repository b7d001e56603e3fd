// tests/web/link_monitor.test.js holds the page to the same.
#include "client/model/link/link_monitor.hpp"

#include <deque>

#include <gmock/gmock.h>

namespace nim::test {
namespace {

using namespace std::chrono_literals;
using client::Millis;

/// A monitor with the test as its clock, and a server that answers each ping after `round_trip`.
class Monitored : public testing::Test {
protected:
    using Due = client::LinkMonitor::Due;

    void connect(protocol::Status status) {
        monitor.attempt_began(now);
        now += round_trip;
        monitor.received(protocol::Welcome{}, now);
        monitor.received(protocol::State{.status = status}, now);
    }

    /// Returns after how long the monitor gave up, if it did.
    std::optional<Millis> run_for(Millis span) {
        const client::Time start = now;
        for (;;) {
            const client::Time next =
                std::min(monitor.deadline().value(), pongs.empty() ? client::Time::max() : pongs.front());
            now = std::clamp(next, now, start + span);
            if (next > now) return std::nullopt;
            if (!pongs.empty() && pongs.front() <= now) {
                pongs.pop_front();
                monitor.received(protocol::Pong{}, now);
            } else if (const Due due = monitor.take_due(now); due == Due::ping) {
                longest_ping_gap = std::max(longest_ping_gap, now - last_ping.value_or(now));
                last_ping = now;
                pongs.push_back(std::max(now + round_trip, busy_until));
            } else if (due == Due::give_up_attempt) {
                return now - start;
            }
        }
    }

    Millis time_to_notice_silence() {
        busy_until = now + 1h;
        for (client::Time& pong : pongs) pong = busy_until;
        return run_for(1min).value();
    }

    SeededRandom random{1};
    client::LinkMonitor monitor{random};
    client::Time now;
    Millis round_trip = 20ms;
    client::Time busy_until;
    std::deque<client::Time> pongs;
    std::optional<client::Time> last_ping;
    Millis longest_ping_gap{};
};

TEST_F(Monitored, InAGameSilenceIsNoticedInAboutFourSecondsWheneverItBegins) {
    for (Millis offset{}; offset < 1s; offset += 50ms) {
        connect(protocol::Status::playing);
        ASSERT_FALSE(run_for(10s + offset));
        EXPECT_THAT(time_to_notice_silence(), testing::AllOf(testing::Ge(3s), testing::Le(4100ms)));
        monitor.failed(now);
        pongs.clear();
        busy_until = now;
    }
}

TEST_F(Monitored, OutsideAGamePingsAreRarerAndSilenceMayLastLonger) {
    connect(protocol::Status::playing);
    monitor.received(protocol::State{.status = protocol::Status::over}, now);
    ASSERT_FALSE(run_for(31s));
    EXPECT_EQ(longest_ping_gap, 5s);
    EXPECT_EQ(time_to_notice_silence(), 14s);
}

TEST_F(Monitored, ASlowAndUnevenLinkIsKeptAndWatchedCloselyAgainOnceItIsFast) {
    round_trip = 2s;
    connect(protocol::Status::playing);
    for (int step = 0; step < 200; ++step) {
        round_trip = Millis{random.between(2000, 5000)};
        ASSERT_FALSE(run_for(3s));
    }
    round_trip = 20ms;
    ASSERT_FALSE(run_for(1min));
    EXPECT_LE(time_to_notice_silence(), 4100ms);
}

TEST_F(Monitored, ASlowRoundTripDoesNotStretchThePromisedInterval) {
    round_trip = 3s;
    connect(protocol::Status::waiting);
    ASSERT_FALSE(run_for(1min));
    EXPECT_EQ(longest_ping_gap, 5s);
}

TEST_F(Monitored, ALargeReplyThatTricklesInIsLifeAndPingsGoOnMeanwhile) {
    connect(protocol::Status::playing);
    busy_until = now + 1min;
    for (int part = 0; part < 40; ++part) {
        ASSERT_FALSE(run_for(2s));
        monitor.heard(now);
    }
    EXPECT_EQ(longest_ping_gap, 5s);
}

TEST_F(Monitored, ASlowHintIsWaitedForAndTeachesNothingAboutTheLink) {
    connect(protocol::Status::playing);
    ASSERT_FALSE(run_for(1010ms));
    ASSERT_EQ(pongs.size(), 1U);
    monitor.sent(protocol::AskHint{});
    busy_until = now + 20s;
    ASSERT_FALSE(run_for(1min));
    EXPECT_LE(time_to_notice_silence(), 4100ms);
}

TEST_F(Monitored, AClientThatWasSuspendedReadsBeforeItGivesUp) {
    connect(protocol::Status::playing);
    ASSERT_EQ(monitor.take_due(now += 1s), Due::ping);
    EXPECT_NE(monitor.take_due(now += 10min), Due::give_up_attempt);
    EXPECT_GT(monitor.deadline(), now);
}

TEST_F(Monitored, AWelcomeMayTakeTenSecondsWhateverElseArrives) {
    connect(protocol::Status::playing);
    monitor.failed(now);
    monitor.attempt_began(now);
    ASSERT_FALSE(run_for(6s));
    monitor.heard(now);
    EXPECT_EQ(run_for(1min), 4s);
}

TEST_F(Monitored, RetriesAreQuickForFiveSecondsAndAgainAfterTheNextWelcome) {
    for (int outage = 0; outage < 20; ++outage) {
        connect(protocol::Status::playing);
        monitor.failed(now);
        EXPECT_THAT(*monitor.deadline() - now, testing::AllOf(testing::Ge(100ms), testing::Le(300ms)));
        for (const client::Time start = now; now < start + 5s; monitor.failed(now)) {
            EXPECT_LT(*monitor.deadline() - now, 1s);
            ASSERT_EQ(monitor.take_due(now = *monitor.deadline()), Due::new_attempt);
            monitor.attempt_began(now);
        }
    }
}

}  // namespace
}  // namespace nim::test
