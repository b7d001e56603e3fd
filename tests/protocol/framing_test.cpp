#include <gtest/gtest.h>

#include <nim/protocol/code.hpp>
#include <nim/protocol/framing.hpp>
#include <nim/protocol/text.hpp>

namespace nim::test {
namespace {

using namespace protocol;

std::vector<std::string> lines_of(std::string_view bytes, std::size_t piece) {
    LineReader reader{max_request_bytes};
    std::vector<std::string> lines;
    for (bool is_done = false; !is_done && !reader.overflowed();) {
        is_done = bytes.empty();
        const std::span<char> space = reader.space();
        const std::size_t count = bytes.copy(space.data(), std::min(space.size(), piece));
        bytes.remove_prefix(count);
        reader.received(count);
        if (is_done) reader.finish();
        while (const auto line = reader.next_line()) lines.emplace_back(*line);
    }
    if (reader.overflowed()) lines.emplace_back("overflow");
    return lines;
}

TEST(Framing, LinesAreTheSameHoweverTheStreamIsCut) {
    const std::string longest(max_request_bytes, 'x');
    for (const std::size_t piece : {1U, 2U, 7U, 255U, 100'000U}) {
        EXPECT_EQ(lines_of("\xEF\xBB\xBFone\r\n\n \t\r\n" + longest + "\r\nlast", piece),
                  (std::vector<std::string>{"one", longest, "last"}));
        EXPECT_EQ(lines_of("one\n" + longest + "y\nnever\n", piece),
                  (std::vector<std::string>{"one", "overflow"}));
    }
}

TEST(Code, IgnoresCaseSpacesAndDashes) {
    EXPECT_EQ(Code::parse(" kxq-7m4 ").value().text(), "KXQ7M4");
    for (const char* typed : {"", "KXQ7M", "KXQ7M44", "KXQ7MO"}) EXPECT_FALSE(Code::parse(typed)) << typed;
}

TEST(Names, AreOneToThirtyTwoCodePointsInAnyScript) {
    EXPECT_EQ(clean_name("  Zoë 李 "), "Zoë 李");
    EXPECT_TRUE(clean_name(to_utf8(std::u32string(32, U'😀'))));
    EXPECT_FALSE(clean_name(std::string(33, 'a')));
    for (const std::u32string& name :
         {std::u32string{}, {U" "}, {U"a\nb"}, {U"a\x1B[2J"}, {U'a', 0x202E, U'b'}, {U'a', 0x9B}})
        EXPECT_FALSE(clean_name(to_utf8(name)));
    EXPECT_FALSE(clean_name("a\xC0\xAF"));
}

TEST(Names, PrintableTextCannotSteerATerminal) { EXPECT_EQ(printable("é\x1B[0m\xFF"), "é\uFFFD[0m\uFFFD"); }

}  // namespace
}  // namespace nim::test
