#include "tests/sim/simulation.hpp"

#include <gtest/gtest.h>

#include "tests/sim/witness.hpp"
#include "tests/support/seeds.hpp"

namespace nim::test {
namespace {

std::uint64_t setting(const char* variable, std::uint64_t otherwise) {
    return std::getenv(variable) != nullptr ? std::stoull(std::getenv(variable)) : otherwise;
}

void simulate_from(std::uint64_t first_seed, std::uint64_t crashes, Tally& tally) {
    for (std::uint64_t seed = first_seed; tally.crashes < crashes; ++seed)
        ASSERT_NO_THROW(simulate(seed, Sabotage::none, tally))
            << "To see it again: SIM_SEED=" << seed << " SIM_CRASHES=1 sim_tests";
}

TEST(Simulation, NothingThatAnyoneSawIsEverLost) {
    Tally tally;
    ASSERT_NO_FATAL_FAILURE(
        simulate_from(setting("SIM_SEED", fixed_seed), setting("SIM_CRASHES", 1500), tally));
    std::cout << tally.crashes << " crashes, " << tally.failed_commits << " failed commits, " << tally.moves
              << " moves, " << tally.games << " games, " << tally.event_games << " of them in events\n";
    EXPECT_GT(tally.event_games, 0U);
    EXPECT_GT(tally.games, 0U);
    EXPECT_GT(tally.failed_commits, 0U);
}

TEST(Simulation, NothingIsLostWithThisCommitsSeedEither) {
    if (!extra_seed()) GTEST_SKIP() << "There is no commit to take a seed from.";
    Tally tally;
    simulate_from(*extra_seed(), 300, tally);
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
