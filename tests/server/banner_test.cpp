#include "server/app/banner.hpp"

#include <gmock/gmock.h>

namespace nim::server {
namespace {

using boost::asio::ip::make_address;
using testing::HasSubstr;

TEST(Banner, NamesOnlyAddressesThatOthersCanReach) {
    const Reachability lan{make_address("::"), 7777, {make_address("192.168.1.5")}};
    Reachability container = lan;
    container.is_in_container = true;
    EXPECT_THAT(banner({}, lan), HasSubstr("nim-client 192.168.1.5 7777"));
    EXPECT_THAT(banner({}, container), AllOf(HasSubstr("nim-client HOST 7777"), Not(HasSubstr("192.168"))));
    EXPECT_THAT(banner({}, {make_address("127.0.0.1"), 7777, lan.outward}), HasSubstr("this machine only"));
    EXPECT_THAT(banner({.public_url = "http://localhost:9"}, container), HasSubstr("this machine only"));
    EXPECT_THAT(banner({.public_url = "https://nim.example.org"}, container),
                HasSubstr("nim-client nim.example.org 443 --tls"));
}

}  // namespace
}  // namespace nim::server
