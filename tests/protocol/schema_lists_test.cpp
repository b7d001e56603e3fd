#include <gmock/gmock.h>
#include <nlohmann/json.hpp>

#include <nim/protocol/codec.hpp>

#include "tests/support/files.hpp"

namespace nim::test {
namespace {

using testing::UnorderedElementsAreArray;

nlohmann::json schema_at(const std::string& pointer) {
    return nlohmann::json::parse(read_file(source_file("protocol/schema.json")))
        .at(nlohmann::json::json_pointer{pointer});
}

std::vector<std::string> types_in_schema(const std::string& direction) {
    std::vector<std::string> types;
    for (const auto& choice : schema_at("/$defs/" + direction + "/anyOf")) {
        const std::string pointer = choice.at("$ref").get<std::string>().substr(1);
        types.push_back(schema_at(pointer + "/properties/type/const").get<std::string>());
    }
    return types;
}

template <class... Message>
std::vector<std::string> types_in(std::type_identity<std::variant<Message...>> /*variant*/) {
    return {std::string{Message::type}...};
}

TEST(Schema, ListsTheSameRequestsAsTheCode) {
    EXPECT_THAT(types_in_schema("request"),
                UnorderedElementsAreArray(types_in(std::type_identity<protocol::Request>{})));
}

TEST(Schema, ListsTheSameRepliesAsTheCode) {
    EXPECT_THAT(types_in_schema("reply"),
                UnorderedElementsAreArray(types_in(std::type_identity<protocol::Reply>{})));
}

TEST(Schema, ListsTheSameErrorReasonsAsTheCode) {
    std::vector<std::string> reasons;
    for (const auto& spelling : spellings(protocol::Reason{})) reasons.emplace_back(spelling.word);
    EXPECT_THAT(schema_at("/$defs/error_reply/properties/reason/enum").get<std::vector<std::string>>(),
                UnorderedElementsAreArray(reasons));
}

}  // namespace
}  // namespace nim::test
