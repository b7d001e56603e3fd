#include <nim/random.hpp>

namespace nim {
namespace {

/// Lets the standard distributions draw from a Random.
struct Bits {
    using result_type = std::uint64_t;
    static constexpr result_type min() { return 0; }
    static constexpr result_type max() { return UINT64_MAX; }
    result_type operator()() const { return source->next(); }

    Random* source;
};

std::uint64_t fresh_seed() {
    std::random_device device;
    return std::uniform_int_distribution<std::uint64_t>{}(device);
}

}  // namespace

int Random::between(int low, int high) {
    Bits bits{this};
    return std::uniform_int_distribution<int>{low, high}(bits);
}

SeededRandom::SeededRandom() : SeededRandom{fresh_seed()} {}

}  // namespace nim
