#include "server/net/connection/outbox.hpp"

#include <gtest/gtest.h>

namespace nim::server {
namespace {

Line text_line(const std::string& text) { return std::make_shared<const std::string>(text); }

TEST(Outbox, GivesEveryByteOnceAndInOrderHoweverTheWritesAreCut) {
    for (const std::size_t most : {1U, 2U, 5U, 100U}) {
        Outbox outbox;
        std::string expected;
        std::string written;
        for (int number = 0; number < 40 || !outbox.empty(); ++number) {
            if (number < 40) {
                outbox.push(text_line("line " + std::to_string(number) + "\n"));
                expected += "line " + std::to_string(number) + "\n";
            }
            const std::string_view piece = outbox.line(0).substr(0, most);
            written += piece;
            outbox.consume(piece.size());
            ASSERT_EQ(outbox.bytes(), expected.size() - written.size());
        }
        EXPECT_EQ(written, expected);
        EXPECT_EQ(outbox.lines(), 0U);
    }
}

TEST(Outbox, OneWriteMaySpanSeveralLines) {
    Outbox outbox;
    for (const char* text : {"one\n", "two\n", "three\n"}) outbox.push(text_line(text));
    outbox.consume(9);
    ASSERT_EQ(outbox.lines(), 1U);
    EXPECT_EQ(outbox.line(0), "hree\n");
}

TEST(Outbox, DoesNotKeepALineThatIsWritten) {
    Outbox outbox;
    const Line line = text_line("one\n");
    outbox.push(line);
    outbox.consume(4);
    EXPECT_EQ(line.use_count(), 1);
}

}  // namespace
}  // namespace nim::server
