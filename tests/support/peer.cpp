#include "tests/support/peer.hpp"

namespace nim::test {

void Peer::send(const Request& request, const RequestId& id) {
    std::string line = encode(request, id);
    line.pop_back();
    send_text(line);
}

DecodedReply Peer::read() {
    const auto text = read_text();
    if (!text) throw std::runtime_error{"the connection is closed"};
    const auto reply = decode_reply(*text);
    if (!reply || !reply->content) throw std::runtime_error{"no message: " + *text};
    if (const auto* newer = std::get_if<State>(&*reply->content)) state = *newer;
    return *reply;
}

Joined Peer::enter(const Request& request) {
    auto joined = ask<Joined>(request);
    next<State>();
    return joined;
}

RoomSettings room_with(Piles piles, LastStone last_stone) {
    return {{std::move(piles), Take::any, last_stone}};
}

PerSeat<Joined> seat_together(Peer& first, Peer& second, const RoomSettings& settings) {
    const Joined created = first.enter(Create{settings});
    const Joined joined = second.enter(Join{created.room.text()});
    first.next<State>();
    return {created, joined};
}

}  // namespace nim::test
