#include "server/net/accept/sniff.hpp"

#include <gmock/gmock.h>

namespace nim::server {
namespace {

TEST(Sniffing, NeedsAWholeMethodAndItsSpace) {
    EXPECT_EQ(sniff(""), Transport::undecided);
    EXPECT_EQ(sniff("GET"), Transport::undecided);
    EXPECT_EQ(sniff("GET /"), Transport::http);
    EXPECT_EQ(sniff("GETTING\n"), Transport::lines);
    EXPECT_EQ(sniff("{"), Transport::lines);
    EXPECT_EQ(sniff("\x16\x03\x01"), Transport::tls);
}

}  // namespace
}  // namespace nim::server
