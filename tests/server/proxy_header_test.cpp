#include "server/net/accept/proxy_header.hpp"

#include <gmock/gmock.h>

#include "server/net/accept/sniff.hpp"

namespace nim::server {
namespace {

/// Version 2, with `block` after the fixed part.
std::string binary_header(char command, char family, const std::string& block) {
    return std::string{ProxyHeader::binary_opening} + command + family +
           static_cast<char>(block.size() / 256) + static_cast<char>(block.size() % 256) + block;
}

const std::string ipv4_block = std::string{"\xC0\x00\x02\x07", 4} + std::string(8, '\1');
const std::string ipv6_block = "\x20\x01\x0D\xB8" + std::string(11, '\0') + '\7' + std::string(20, '\1');

TEST(ProxyHeader, NamesItsClientOnceItIsWholeHoweverItIsCutUp) {
    const std::vector<std::pair<std::string, std::string>> headers{
        {"PROXY TCP4 192.0.2.7 192.0.2.1 5000 7777\r\n", "192.0.2.7"},
        {"PROXY TCP6 2001:db8::7 2001:db8::1 5000 7777\r\n", "2001:db8::7"},
        {"PROXY UNKNOWN\r\n", ""},
        {binary_header('\x21', '\x11', ipv4_block), "192.0.2.7"},
        {binary_header('\x21', '\x11', ipv4_block + std::string(300, '\n')), "192.0.2.7"},
        {binary_header('\x21', '\x21', ipv6_block), "2001:db8::7"},
        {binary_header('\x21', '\x31', std::string(216, 'x')), ""},
        {binary_header('\x20', '\0', ""), ""},
        {binary_header('\x20', '\x11', ipv4_block), ""},
    };
    for (const auto& [bytes, client] : headers) {
        for (std::size_t count = 0; count < bytes.size(); ++count) {
            const std::string part = bytes.substr(0, count);
            if (sniff(part) == Transport::undecided) continue;
            ASSERT_EQ(ProxyHeader::parse(part).status, ProxyHeader::Status::incomplete) << part;
        }
        EXPECT_EQ(sniff(bytes), Transport::proxy_header);
        const ProxyHeader header = ProxyHeader::parse(bytes + "{}\n");
        EXPECT_EQ(header.status, ProxyHeader::Status::whole) << bytes;
        EXPECT_EQ(header.length, bytes.size());
        EXPECT_EQ(header.client, parse_address(client));
    }
}

TEST(ProxyHeader, ThatIsMalformedIsNotTakenForTheProxysOwn) {
    for (const std::string& bytes :
         {std::string{"PROXY TCP4 nonsense 192.0.2.1 1 2\r\n"}, std::string{"PROXY UDP4 192.0.2.7\r\n"},
          "PROXY UNKNOWN " + std::string(100, 'x') + "\r\n", binary_header('\x31', '\x11', ipv4_block),
          binary_header('\x22', '\x11', ipv4_block), binary_header('\x21', '\x41', ipv4_block),
          binary_header('\x21', '\x21', ipv4_block), binary_header('\x21', '\x11', "four"),
          binary_header('\x21', '\x11', std::string(60'000, 'x')).substr(0, 16)})
        EXPECT_EQ(ProxyHeader::parse(bytes).status, ProxyHeader::Status::malformed) << bytes;
}

}  // namespace
}  // namespace nim::server
