#include <gtest/gtest.h>

#include "tests/fuzz/feed.hpp"
#include "tests/support/files.hpp"

namespace nim::test {
namespace {

TEST(Fuzzing, EveryKeptInputRunsClean) {
    const auto inputs = contents_of(source_file("tests/fuzz/corpus"));
    ASSERT_FALSE(inputs.empty());
    for (const auto& [name, bytes] : inputs) EXPECT_NO_THROW(feed(bytes)) << name;
}

}  // namespace
}  // namespace nim::test
