#include "server/telemetry/log.hpp"

#include <gmock/gmock.h>
#include <nlohmann/json.hpp>

namespace nim::server {
namespace {

TEST(Logging, ANameStaysInsideItsField) {
    const LogEntry note{Severity::info, "room created", {{"name", "a\" b=\\\n\x1B[2J"}}};
    EXPECT_EQ(format_entry(note, WallTime{Millis{1}}, LogFormat::text),
              "1970-01-01T00:00:00.001Z info room created name=\"a\\\" b=\\\\\uFFFD\uFFFD[2J\"");
    EXPECT_EQ(nlohmann::json::parse(format_entry(note, {}, LogFormat::json))["name"],
              "a\" b=\\\uFFFD\uFFFD[2J");
}

TEST(Logging, AFloodOfOneKindIsCountedAndSilencesNoOther) {
    LogQuota quota;
    const Time now{std::chrono::days{1}};
    for (int line = 0; line < LogQuota::burst; ++line) ASSERT_EQ(quota.spend("flood", now), 0U);
    for (int line = 0; line < 7; ++line) ASSERT_EQ(quota.spend("flood", now), std::nullopt);
    EXPECT_EQ(quota.spend("other", now), 0U);
    EXPECT_EQ(quota.spend("flood", now + LogQuota::refill_time), 7U);
}

}  // namespace
}  // namespace nim::server
