#include "tests/sim/simulation.hpp"

#include <gtest/gtest.h>

#include "tests/sim/witness.hpp"

namespace nim::test {
namespace {

std::uint64_t setting(const char* variable, std::uint64_t otherwise) {
    return std::getenv(variable) != nullptr ? std::stoull(std::getenv(variable)) : otherwise;
}

TEST(Simulation, NothingThatAnyoneSawIsEverLost) {
    Tally tally;
    for (std::uint64_t seed = setting("SIM_SEED", 1); tally.crashes < setting("SIM_CRASHES", 1500); ++seed)
        ASSERT_NO_THROW(simulate(seed, Sabotage::none, tally))
            << "To see it again: SIM_SEED=" << seed << " SIM_CRASHES=1 sim_tests";
    std::cout << tally.crashes << " crashes, " << tally.failed_commits << " failed commits, " << tally.moves
              << " moves, " << tally.games << " games, " << tally.event_games << " of them in events\n";
    EXPECT_GT(tally.event_games, 0U);
    EXPECT_GT(tally.games, 0U);
    EXPECT_GT(tally.failed_commits, 0U);
}

TEST(Simulation, CatchesAServerThatSendsBeforeItCommits) {
    Tally tally;
    const auto run_some_seeds = [&] {
        for (std::uint64_t seed = 1; seed <= 5; ++seed) simulate(seed, Sabotage::send_before_commit, tally);
    };
    EXPECT_THROW(run_some_seeds(), Violation);
}

}  // namespace
}  // namespace nim::test
