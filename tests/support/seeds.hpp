// The seeds of the property tests and the simulation.
#pragma once

#include <cstdint>
#include <cstdlib>
#include <optional>

#include "tests/support/files.hpp"
#include "tests/support/process.hpp"

namespace nim::test {

inline constexpr std::uint64_t fixed_seed = 1;

/// TEST_SEED if it is set, else the start of the commit's hash, or `nullopt` without git.
/// The hash is read when the test runs, so that a commit recompiles nothing.
inline std::optional<std::uint64_t> extra_seed() {
    if (const char* chosen = std::getenv("TEST_SEED")) return std::stoull(chosen);
    const Outcome git = run({"git", "-C", source_file("."), "rev-parse", "HEAD"});
    if (git.status != 0) return std::nullopt;
    return std::stoull(git.output.substr(0, 12), nullptr, 16);
}

}  // namespace nim::test
