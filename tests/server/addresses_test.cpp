#include "server/net/addresses.hpp"

#include <gmock/gmock.h>

namespace nim::server {
namespace {

Address address(const char* text) { return boost::asio::ip::make_address(text); }

TEST(Addresses, ANetworkOfEitherFamilyHoldsItsOwnAddressesOnly) {
    EXPECT_TRUE(Network::parse("2001:db8::1/32")->contains(address("2001:db8:ffff::2")));
    EXPECT_FALSE(Network::parse("2001:db8::/32")->contains(address("2001:db9::")));
    EXPECT_FALSE(Network::parse("0.0.0.0/0")->contains(address("::1")));
    EXPECT_FALSE(Network::parse("192.0.2.7")->contains(address("192.0.2.6")));
    for (const char* text : {"::/129", "10.0.0.0/4294967304", "10.0.0.0/8x", "10.0.0.0/-1", "/8"})
        EXPECT_FALSE(Network::parse(text)) << text;
}

TEST(Addresses, OnlyNamedProxiesAreBelieved) {
    const TrustedProxies proxies{{Network::parse("10.0.0.0/9").value()}};
    EXPECT_EQ(proxies.client_of(address("::ffff:10.1.1.1"), "6.6.6.6, 192.0.2.7, 10.2.2.2"),
              address("192.0.2.7"));
    EXPECT_EQ(proxies.client_of(address("10.128.0.1"), "192.0.2.7"), address("10.128.0.1"));
    EXPECT_EQ(proxies.client_of(address("10.1.1.1"), "192.0.2.7, nonsense"), std::nullopt);
    for (const char* text : {"10.0.0.0/33", "10.0.0.0/", "proxy"}) EXPECT_FALSE(Network::parse(text));
}

TEST(Addresses, AForwardedOneMayHaveBracketsAndAPort) {
    const TrustedProxies proxies{{Network::parse("[::1]").value()}};
    EXPECT_EQ(proxies.client_of(address("::1"), "192.0.2.7:5000"), address("192.0.2.7"));
    for (const char* hop : {"2001:db8::7:80", "[2001:db8::7:80]", "\t[2001:db8::7:80]:5000"})
        EXPECT_EQ(proxies.client_of(address("::1"), hop), address("2001:db8::7:80")) << hop;
}

TEST(Addresses, AHostToListenOnLosesItsBracketsAndMayHaveNoPort) {
    EXPECT_EQ(parse_host("[::1]"), "::1");
    for (const char* text : {"::1", "0.0.0.0", "localhost"}) EXPECT_EQ(parse_host(text), text);
    for (const char* text : {"", "[]", "[::1", "[::1]:80", "localhost:80", "[127.0.0.1]", "10.0.0.0/8"})
        EXPECT_EQ(parse_host(text), std::nullopt) << text;
}

TEST(Addresses, AnIpv6CustomerCountsAsOneAddress) {
    EXPECT_EQ(client_label(address("2001:db8:1:2:3:4:5:6")), "2001:db8:1:2::/64");
    EXPECT_EQ(client_label(address("::ffff:192.0.2.7")), "192.0.2.7");
}

}  // namespace
}  // namespace nim::server
