#pragma once

#include <sstream>

#include <gtest/gtest.h>
#include <rapidcheck.h>

#include <nim/rules.hpp>

#include "tests/support/seeds.hpp"

namespace nim::test {

/// Checks a RapidCheck property with the fixed seed, and then with the extra one.
testing::AssertionResult holds_always(const auto& property) {
    for (const auto seed : {std::optional{fixed_seed}, extra_seed()}) {
        if (!seed) continue;
        auto parameters = rc::detail::configuration().testParams;
        parameters.seed = *seed;
        const auto result = rc::detail::checkTestable(property, rc::detail::TestMetadata{}, parameters);
        if (result.template is<rc::detail::SuccessResult>()) continue;
        std::ostringstream report;
        rc::detail::printResultMessage(result, report);
        return testing::AssertionFailure()
               << report.str() << "\nTo see it again, run this test with TEST_SEED=" << *seed;
    }
    return testing::AssertionSuccess();
}

inline int any_between(int low, int high) {
    return *rc::gen::resize(rc::kNominalSize, rc::gen::inRange(low, high + 1));
}

/// Rules that can be played. For use inside a property.
inline Rules any_rules() {
    Rules rules{.take = static_cast<Take>(any_between(0, 4)),
                .last_stone = static_cast<LastStone>(any_between(0, 2))};
    RandomDeal deal{any_between(1, max_piles), any_between(1, 12), any_between(12, 40)};
    if (rules.take == Take::wythoff) deal.count = 2;
    if (rules.take == Take::fibonacci) deal.count = 1;
    if (rules.take == Take::listed) rules.counts = {any_between(1, 3), any_between(1, 9)};
    rules.piles = deal;
    if (any_between(0, 1) == 0) rules.piles = largest_deal(rules);
    RC_PRE(!find_fault(rules));
    return rules;
}

}  // namespace nim::test
