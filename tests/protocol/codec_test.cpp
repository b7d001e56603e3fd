#include <gmock/gmock.h>
#include <nlohmann/json.hpp>
#include <openssl/evp.h>

#include <nim/protocol/text.hpp>
#include <nim/random.hpp>

#include "tests/support/files.hpp"
#include "tests/support/generators.hpp"
#include "tests/support/peer.hpp"

namespace nim::test {
namespace {

using testing::HasSubstr;

std::optional<Error> fault_in(std::string_view line) {
    const auto decoded = decode_request(line);
    const auto* error = std::get_if<Error>(&decoded.content);
    return error != nullptr ? std::optional{*error} : std::nullopt;
}

Reason reason_for(std::string_view line) { return fault_in(line).value_or(Error{}).reason; }

std::string any_text() {
    std::u32string text;
    for (int length = any_between(0, 8); length > 0; --length)
        text += static_cast<char32_t>(any_between(0, 1) == 0 ? any_between(0, 127)
                                                             : any_between(0xE000, 0x10FFFF));
    return to_utf8(text);
}

template <class T>
std::optional<T> perhaps(T value) {
    return any_between(0, 1) == 0 ? std::optional{value} : std::nullopt;
}

State any_state() {
    SeededRandom random{*rc::gen::arbitrary<std::uint64_t>()};
    const auto player = [] {
        return perhaps(Player{any_text(), any_between(0, 1) == 0, any_between(0, 99), false, true,
                              perhaps<std::int64_t>(1234)});
    };
    const Rules rules = any_rules();
    return {Code::draw(random),
            static_cast<Status>(any_between(1, 3)),
            *rc::gen::arbitrary<int>(),
            any_between(0, 9999),
            deal(rules, random),
            perhaps(Seat::second),
            perhaps(SeatMove{Seat::first, {Pile{1}, 2, perhaps(Pile{2})}}),
            perhaps(Result{}),
            {player(), player()},
            rules,
            Mode::advanced,
            true,
            perhaps(ClockSetting{5, 1}),
            perhaps(Skill::fair),
            perhaps<std::int64_t>(7)};
}

TEST(Codec, AStateSurvivesTheRoundTripAndIsWrittenAsNlohmannWouldWriteIt) {
    EXPECT_TRUE(holds_always([] {
        const State state = any_state();
        const std::string line = encode(state);
        RC_ASSERT(line == nlohmann::ordered_json::parse(line).dump() + "\n");
        RC_ASSERT(std::get<State>(*decode_reply(line)->content) == state);
    }));
}

TEST(Codec, SettingsAndIdsSurviveTheRoundTrip) {
    EXPECT_TRUE(holds_always([] {
        const RoomSettings settings{any_rules(),
                                    Mode::advanced,
                                    perhaps(static_cast<Starter>(any_between(1, 3))),
                                    true,
                                    perhaps(Skill::perfect),
                                    true,
                                    perhaps(ClockSetting{any_between(1, 86'400), 2})};
        const RequestId id = any_between(0, 1) == 0 ? RequestId{any_text()}
                                                    : RequestId{std::int64_t{*rc::gen::arbitrary<int>()}};
        const auto decoded = decode_request(encode(Create{settings}, id));
        RC_ASSERT(std::get<Create>(std::get<Request>(decoded.content)).settings == settings);
        RC_ASSERT(decoded.id == id);
    }));
}

TEST(Codec, DamagedInputGivesARequestOrAnErrorThatCanBeSent) {
    EXPECT_TRUE(holds_always([] {
        std::string line = encode(Create{{any_rules()}});
        line[static_cast<std::size_t>(any_between(0, static_cast<int>(line.size()) - 1))] =
            *rc::gen::arbitrary<char>();
        RC_ASSERT(nlohmann::json::accept(encode(fault_in(line).value_or(Error{}))));
    }));
}

TEST(Codec, ANumberIsNeverConverted) {
    const auto move_of = [](const std::string& count) {
        return R"({"type":"move","pile":1,"count":)" + count + "}";
    };
    EXPECT_EQ(std::get<Play>(std::get<Request>(decode_request(move_of("2.0")).content)).move.count, 2);
    for (const char* count : {"1.9", "\"2\"", "true", "4294967297", "null", "[1]", "1e100"}) {
        EXPECT_EQ(reason_for(move_of(count)), Reason::bad_request) << count;
        EXPECT_THAT(fault_in(move_of(count))->message, HasSubstr("count"));
    }
}

TEST(Codec, WhatIsNoJsonIsToldFromWhatIsNoRequest) {
    using namespace std::string_literals;
    const auto nested = [](std::size_t depth) {
        return R"({"type":"ping","x":)" + std::string(depth - 1, '[') + std::string(depth - 1, ']') + "}";
    };
    for (const std::string& line : {"hello"s, "{\"type\":\"ping\"}\0x"s, "{\"type\":\"\xFF\"}"s, nested(17)})
        EXPECT_EQ(reason_for(line), Reason::bad_json);
    for (const char* line : {"[]", "7", "{}", R"({"type":7})", R"({"type":"dance"})"})
        EXPECT_EQ(reason_for(line), Reason::bad_request);
    EXPECT_FALSE(fault_in(nested(16)));
    EXPECT_FALSE(fault_in(R"({"type":"create","rules":null,"colour":"red","id":null})"));
}

TEST(Codec, InsideRulesAWrongTypeIsABadRequestAndAWrongValueBadRules) {
    const auto create = [](const std::string& rules) {
        return reason_for(R"({"type":"create","rules":)" + rules + "}");
    };
    EXPECT_EQ(create(R"({"piles":"3"})"), Reason::bad_request);
    EXPECT_EQ(create(R"({"last_stone":1})"), Reason::bad_request);
    EXPECT_EQ(create(R"({"last_stone":"normal"})"), Reason::bad_rules);
    EXPECT_EQ(create(R"({"pile":[3]})"), Reason::bad_rules);
}

TEST(Codec, AClientToleratesWhatANewerServerSends) {
    EXPECT_FALSE(decode_reply(R"({"type":"confetti"})").value().content);
    EXPECT_EQ(
        std::get<Error>(*decode_reply(R"({"type":"error","reason":"new","message":"x"})")->content).reason,
        Reason::unknown);
    EXPECT_FALSE(decode_reply("SSH-2.0-OpenSSH"));
}

std::string from_base64(const std::string& text) {
    std::string bytes(text.size(), '\0');
    const int count =
        EVP_DecodeBlock(reinterpret_cast<unsigned char*>(bytes.data()),
                        reinterpret_cast<const unsigned char*>(text.data()), static_cast<int>(text.size()));
    return bytes.substr(0, static_cast<std::size_t>(count - std::ranges::count(text, '=')));
}

TEST(Codec, JudgesEveryCaseOfTheJsonTestSuite) {
    const auto file = shared_data("json/cases.jsonl");
    if (!fs::exists(file)) GTEST_SKIP() << file << " is absent";
    std::istringstream lines{read_file(file)};
    int cases = 0;
    for (std::string line; std::getline(lines, line); ++cases) {
        const auto known = nlohmann::json::parse(line);
        const std::string value = from_base64(known["base64"]);
        const bool is_valid = known["valid"];
        EXPECT_EQ(reason_for(R"({"type":"ping","unknown":)" + value + "}"),
                  is_valid ? Reason::unknown : Reason::bad_json)
            << known["name"];
        EXPECT_EQ(reason_for(value) != Reason::bad_json, is_valid) << known["name"];
    }
    EXPECT_GT(cases, 0);
}

}  // namespace
}  // namespace nim::test
