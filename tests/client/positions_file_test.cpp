#include "client/model/assignment/positions_file.hpp"

#include <gmock/gmock.h>
#include <nlohmann/json.hpp>

#include "tests/support/files.hpp"

namespace nim::client {
namespace {

TEST(PositionsFile, EachSharedCaseGivesItsPositionsOrItsWrongLine) {
    const auto cases =
        nlohmann::json::parse(test::read_file(test::source_file("tests/client/positions_cases.json")));
    ASSERT_FALSE(cases.empty());
    for (const nlohmann::json& expected : cases) {
        const auto parsed = parse_positions(expected.at("text").get<std::string>());
        nlohmann::json got{{"text", expected.at("text")}};
        if (const auto* list = std::get_if<PositionList>(&parsed))
            got["positions"] = list->positions;
        else
            got["wrong_line"] = std::get<WrongLine>(parsed).number;
        EXPECT_EQ(got.dump(), expected.dump());
    }
}

TEST(PositionsFile, Utf16IsReadInEitherByteOrder) {
    std::string little = "\xFF\xFE";
    std::string big = "\xFE\xFF";
    for (const char byte : std::string_view{"Zo\xEB\r\n3\t4\r\n"}) {
        little += {byte, '\0'};
        big += {'\0', byte};
    }
    for (const std::string& bytes : {little, big})
        EXPECT_THAT(std::get<PositionList>(parse_positions(bytes)).positions,
                    testing::ElementsAre(Piles{3, 4}));
}

TEST(PositionsFile, AWrongLineIsQuotedAsText) {
    EXPECT_EQ(std::get<WrongLine>(parse_positions("1 2\n3 \x1B[2J\n")).message,
              "Line 2: \"\uFFFD[2J\" is not a pile's size, a whole number from 1 to 10000.");
}

TEST(PositionsFile, AFileThatIsNoListSaysWhy) {
    const test::TempFolder folder;
    test::write_file(folder / "book.xlsx", "PK\3\4");
    const auto fault_of = [](const std::string& path) {
        return std::get<WrongLine>(read_positions_file(path)).message;
    };
    EXPECT_THAT(fault_of(folder / "missing"), testing::HasSubstr("No such file"));
    EXPECT_THAT(fault_of(folder.path()), testing::HasSubstr("Is a directory"));
    EXPECT_THAT(fault_of(folder / "book.xlsx"), testing::HasSubstr("as CSV"));
}

TEST(PositionsFile, APositionThatTheServerNamesGetsItsLine) {
    const std::vector<int> lines = std::get<PositionList>(parse_positions("Title\n1 2\n\n2 2\n")).lines;
    EXPECT_EQ(with_line_of_position("Position 2 cannot be won.", lines),
              "Position 2 (line 4) cannot be won.");
    EXPECT_EQ(with_line_of_position("No position can be won.", lines), "No position can be won.");
}

}  // namespace
}  // namespace nim::client
