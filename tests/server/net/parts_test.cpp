#include <gmock/gmock.h>
#include <nlohmann/json.hpp>

#include "server/app/banner.hpp"
#include "server/http/routes.hpp"
#include "server/http/web_files.hpp"
#include "server/net/accept/sniff.hpp"

namespace nim::server {
namespace {

using testing::HasSubstr;

Address address(const char* text) { return boost::asio::ip::make_address(text); }

TEST(Sniffing, NeedsAWholeMethodAndItsSpace) {
    EXPECT_EQ(sniff(""), Transport::undecided);
    EXPECT_EQ(sniff("GET"), Transport::undecided);
    EXPECT_EQ(sniff("GET /"), Transport::http);
    EXPECT_EQ(sniff("GETTING\n"), Transport::lines);
    EXPECT_EQ(sniff("{"), Transport::lines);
    EXPECT_EQ(sniff("\x16\x03\x01"), Transport::tls);
}

TEST(Addresses, OnlyNamedProxiesAreBelieved) {
    const TrustedProxies proxies{{Network::parse("10.0.0.0/9").value()}};
    EXPECT_EQ(proxies.client_of(address("::ffff:10.1.1.1"), "6.6.6.6, 192.0.2.7, 10.2.2.2"),
              address("192.0.2.7"));
    EXPECT_EQ(proxies.client_of(address("10.128.0.1"), "192.0.2.7"), address("10.128.0.1"));
    EXPECT_EQ(proxies.client_of(address("10.1.1.1"), "nonsense"), address("10.1.1.1"));
    for (const char* text : {"10.0.0.0/33", "10.0.0.0/", "proxy"}) EXPECT_FALSE(Network::parse(text));
}

TEST(Addresses, AnIpv6CustomerCountsAsOneAddress) {
    EXPECT_EQ(client_label(address("2001:db8:1:2:3:4:5:6")), "2001:db8:1:2::/64");
    EXPECT_EQ(client_label(address("::ffff:192.0.2.7")), "192.0.2.7");
}

TEST(Banner, NamesOnlyAddressesThatOthersCanReach) {
    const Reachability lan{address("::"), 7777, {address("192.168.1.5")}};
    Reachability container = lan;
    container.is_in_container = true;
    EXPECT_THAT(banner({}, lan), HasSubstr("nim-client 192.168.1.5 7777"));
    EXPECT_THAT(banner({}, container), AllOf(HasSubstr("nim-client HOST 7777"), Not(HasSubstr("192.168"))));
    EXPECT_THAT(banner({}, {address("127.0.0.1"), 7777, lan.outward}), HasSubstr("this machine only"));
    EXPECT_THAT(banner({.public_url = "http://localhost:9"}, container), HasSubstr("this machine only"));
    EXPECT_THAT(banner({.public_url = "https://nim.example.org"}, container),
                HasSubstr("nim-client nim.example.org 443 --tls"));
}

TEST(GameSite, AWebSocketIsForThisSitesPagesAndThoseThatAreNamed) {
    const GameSite site{{"https://nim.example.org/play", {"https://friend.example"}}, [] { return true; }};
    const auto status = [&](const std::string& origin, bool is_from_proxy = false) {
        return site.answer({"GET", "/ws", "", "host:7777", origin, "outer.example", "", true, is_from_proxy})
            .status;
    };
    for (const char* origin :
         {"", "http://HOST:7777", "https://nim.example.org", "https://friend.example:443"})
        EXPECT_EQ(status(origin), 101U) << origin;
    for (const char* origin : {"null", "http://host:8888", "http://host:7777.evil.example",
                               "http://friend.example", "https://outer.example"})
        EXPECT_EQ(status(origin), 403U) << origin;
    EXPECT_EQ(status("https://outer.example", true), 101U);
}

TEST(GameSite, IsHealthyOnlyWhileTheStoreWorks) {
    EXPECT_EQ(GameSite({}, [] { return false; }).answer({"GET", "/healthz"}).status, 503U);
}

TEST(GameSite, ThePageStaysUnderAHundredKibibytes) {
    std::size_t bytes =
        describe_site("").body.size() + qr_code("http://192.168.100.100:7777/#KXQ7M4").body.size();
    for (const EmbeddedFile& file : embedded_files()) bytes += file.content.size();
    EXPECT_LT(bytes, 100U * 1024);
}

TEST(Logging, ANameStaysInsideItsField) {
    const LogEntry note{Severity::info, "room created", {{"name", "a\" b=\\\n\x1B[2J"}}};
    EXPECT_EQ(format_entry(note, Time{Millis{1}}, LogFormat::text),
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
