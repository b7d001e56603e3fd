#include <nim/protocol/codec.hpp>

#include "reader.hpp"

namespace nim::protocol {
namespace {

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
    JsonTree tree;
    if (auto fault = parse_json(line, tree)) return {.fault = std::move(fault)};
    if (!tree.front().is(Json::Kind::object))
        return {.fault = Error{Reason::bad_request, "A message must be a JSON object."}};

    Envelope<Choice> envelope;
    Reader reader{tree.front(), envelope.fault};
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
