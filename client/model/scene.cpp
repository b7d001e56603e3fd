#include "client/model/scene.hpp"

#include <nim/protocol/text.hpp>

namespace nim::client {

void Stage::send(protocol::Request request) {
    if (is_linked) output.requests.push_back(std::move(request));
}

void Stage::say(std::string_view text, Tone tone) {
    output.notices.push_back({tone, protocol::printable(text)});
}

void Stage::finish(int status, std::string_view message) {
    if (!output.exit) output.exit = {status, protocol::printable(message)};
}

}  // namespace nim::client
