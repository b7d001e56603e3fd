#include <nim/protocol/codec.hpp>

#include "reader.hpp"

namespace nim::protocol {
namespace {

constexpr int max_depth = 16;

/// Counts brackets outside strings. On text that is no JSON the answer does not matter.
bool is_too_deep(std::string_view line) {
    int depth = 0;
    bool in_string = false;
    for (std::size_t at = 0; at < line.size() && depth <= max_depth; ++at) {
        const char byte = line[at];
        if (byte == '"')
            in_string = !in_string;
        else if (in_string)
            at += byte == '\\' ? 1 : 0;
        else if (byte == '[' || byte == '{')
            ++depth;
        else if (byte == ']' || byte == '}')
            --depth;
    }
    return depth > max_depth;
}

std::variant<Json, Error> parse_object(std::string_view line) {
    if (is_too_deep(line)) return Error{Reason::bad_json, "The JSON is nested deeper than 16 levels."};
    // The parser would take a NUL for the end of the line and ignore the rest.
    const bool has_nul = line.find('\0') != std::string_view::npos;
    Json json = Json::parse(line, nullptr, /*allow_exceptions=*/false);
    if (has_nul || json.is_discarded())
        return Error{Reason::bad_json, "The line is not valid JSON in UTF-8."};
    if (!json.is_object()) return Error{Reason::bad_request, "A message must be a JSON object."};
    return std::variant<Json, Error>{std::in_place_type<Json>, std::move(json)};
}

/// Reads the alternative of `Choice` that has this `type`, if there is one.
template <class Choice, std::size_t Index = 0>
std::optional<Choice> read_message(Reader& reader, std::string_view type) {
    if constexpr (Index == std::variant_size_v<Choice>) {
        return std::nullopt;
    } else {
        using Message = std::variant_alternative_t<Index, Choice>;
        if (type != Message::type) return read_message<Choice, Index + 1>(reader, type);
        Message message;
        fields(reader, message);
        return message;
    }
}

template <class Choice>
struct Envelope {
    std::optional<Choice> message;
    RequestId id;
    std::optional<Error> fault;
};

template <class Choice>
Envelope<Choice> decode(std::string_view line) {
    auto parsed = parse_object(line);
    if (auto* error = std::get_if<Error>(&parsed)) return {.fault = std::move(*error)};

    Envelope<Choice> envelope;
    Reader reader{std::get<Json>(parsed), envelope.fault};
    reader.optional("id", envelope.id);
    if (envelope.fault) envelope.id.reset();
    std::string type;
    reader.required("type", type);
    envelope.message = read_message<Choice>(reader, type);
    return envelope;
}

}  // namespace

DecodedRequest decode_request(std::string_view line) {
    auto [request, id, fault] = decode<Request>(line);
    if (fault) return {std::move(*fault), std::move(id)};
    if (!request)
        return {Error{Reason::bad_request, "type names no request that this server knows."}, std::move(id)};
    return {std::move(*request), std::move(id)};
}

std::optional<DecodedReply> decode_reply(std::string_view line) {
    auto [reply, id, fault] = decode<Reply>(line);
    if (fault) return std::nullopt;
    return DecodedReply{std::move(reply), std::move(id)};
}

}  // namespace nim::protocol
