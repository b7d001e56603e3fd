#pragma once

#include <ostream>
#include <stdexcept>

#include <nim/protocol/codec.hpp>

namespace nim::protocol {

inline void PrintTo(Reason reason, std::ostream* out) { *out << word_for(reason); }
inline void PrintTo(const Code& code, std::ostream* out) { *out << code.view(); }
inline void PrintTo(const State& state, std::ostream* out) { *out << encode(state); }

}  // namespace nim::protocol

namespace nim::test {

using namespace protocol;
using Words = std::vector<std::string>;

/// A client as a test drives it, whether of the engine or of a real server. What is not as expected throws.
class Peer {
public:
    virtual ~Peer() = default;

    /// One message, without its ending.
    virtual void send_text(std::string_view text) = 0;
    /// Nothing once the server has closed the connection.
    [[nodiscard]] virtual std::optional<std::string> read_text() = 0;

    void send(const Request& request, const RequestId& id = std::nullopt);
    [[nodiscard]] DecodedReply read();

    /// The very next message.
    template <class Message>
    Message next() {
        const Reply reply = read().content.value();
        if (!std::holds_alternative<Message>(reply))
            throw std::runtime_error{"expected " + std::string{Message::type} + ", got " + encode(reply)};
        return std::get<Message>(reply);
    }

    /// Skips every other kind of message.
    template <class Message>
    Message await() {
        for (;;)
            if (const Reply reply = read().content.value(); std::holds_alternative<Message>(reply))
                return std::get<Message>(reply);
    }

    template <class Message>
    Message ask(const Request& request) {
        send(request);
        return next<Message>();
    }

    Reason refusal(const Request& request) { return ask<Error>(request).reason; }
    State take(int pile, Stones count) { return ask<State>(Play{{Pile{pile}, count}}); }
    void hello(const std::string& name) { ask<Welcome>(Hello{version, name}); }
    /// Sends a request that leads to a seat, and reads the first state too.
    Joined enter(const Request& request);
    [[nodiscard]] bool is_closed() { return !read_text(); }

    /// The last that was read.
    State state;
};

[[nodiscard]] RoomSettings room_with(Piles piles, LastStone last_stone = LastStone::wins);

/// Seats two greeted peers in a new room, and leaves nothing unread.
PerSeat<Joined> seat_together(Peer& first, Peer& second, const RoomSettings& settings);

}  // namespace nim::test
