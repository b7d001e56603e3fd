// Randomness is passed in wherever it is used, so that a test can replay it.
#pragma once

#include <cstdint>
#include <random>

namespace nim {

class Random {
public:
    virtual ~Random() = default;

    /// 64 random bits.
    virtual std::uint64_t next() = 0;

    /// Each value from `low` to `high`, both included, is equally likely.
    int between(int low, int high);

    template <class Range>
    const auto& pick(const Range& choices) {
        return choices[static_cast<std::size_t>(between(0, static_cast<int>(choices.size()) - 1))];
    }
};

/// Good for dealing piles; too predictable for secrets.
class SeededRandom final : public Random {
public:
    /// Differs from run to run.
    SeededRandom();
    explicit SeededRandom(std::uint64_t seed) : generator_{seed} {}

    std::uint64_t next() override { return generator_(); }

private:
    std::mt19937_64 generator_;
};

}  // namespace nim
