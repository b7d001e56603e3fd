// Writes JSON straight into the line. A server encodes a state for every move, and a tree of JSON values
// would cost more than the rest of the move together. A property test holds this equal to nlohmann/json.
#include <charconv>

#include <nim/named_games.hpp>
#include <nim/protocol/codec.hpp>

#include "event_fields.hpp"

namespace nim::protocol {

struct SiteDescription {
    static constexpr std::string_view type = "site";
    std::string public_url;
    std::vector<NamedGame> games;
};

void fields(auto& io, const SiteDescription& site) {
    io.required("public_url", site.public_url);
    io.required("games", site.games);
}

void fields(auto& io, const NamedGame& game) {
    io.required("key", game.key);
    io.required("title", game.title);
    io.required("summary", game.summary);
    io.required("rules", game.rules);
    io.required("asks_for_size", game.asks_for_size);
}

namespace {

class Writer {
public:
    template <class Message>
    static std::string line(const Message& message, const RequestId& id) {
        Writer writer;
        writer.text_.reserve(std::is_same_v<Message, State> ? 512 : 128);
        writer.text_ += '{';
        writer.required("type", Message::type);
        writer.optional("id", id);
        fields(writer, message);
        writer.close('}');
        writer.text_.back() = '\n';
        return std::move(writer.text_);
    }

    void required(std::string_view name, const auto& value, Range /*range*/ = {}) {
        text_ += '"';
        text_ += name;
        text_ += "\":";
        write(value);
    }

    template <class T>
    void optional(std::string_view name, const std::optional<T>& value, Range /*range*/ = {}) {
        if (value) required(name, *value);
    }

    void optional(std::string_view name, const auto& value, Range /*range*/ = {}) { required(name, value); }
    void nullable(std::string_view name, const auto& value) { required(name, value); }

private:
    // Every value is followed by a comma, and closing a list or an object takes the last one back.
    void close(char bracket) {
        if (text_.back() == ',') text_.pop_back();
        text_ += bracket;
        text_ += ',';
    }

    void write(bool value) { text_ += value ? "true," : "false,"; }
    void write(int value) { write(std::int64_t{value}); }
    void write(Seat seat) { write(number_of(seat)); }
    void write(Pile pile) { write(pile.number); }
    void write(const Code& code) { write(code.view()); }
    void write(const std::string& text) { write(std::string_view{text}); }

    void write(std::int64_t value) {
        std::array<char, 24> digits{};
        text_.append(digits.data(), std::to_chars(digits.data(), digits.data() + digits.size(), value).ptr);
        text_ += ',';
    }

    void write(std::string_view text) {
        text_ += '"';
        for (const char byte : text) {
            if (byte == '"' || byte == '\\' || static_cast<unsigned char>(byte) < 0x20)
                escape(byte);
            else
                text_ += byte;
        }
        text_ += "\",";
    }

    void escape(char byte) {
        constexpr std::string_view special = "\"\\\b\f\n\r\t";
        constexpr std::string_view letters = "\"\\bfnrt";
        constexpr std::string_view hex = "0123456789abcdef";
        const auto code = static_cast<unsigned char>(byte);
        if (const auto at = special.find(byte); at != std::string_view::npos)
            text_ += {'\\', letters[at]};
        else
            text_ += {'\\', 'u', '0', '0', hex[code / 16], hex[code % 16]};
    }

    void write(Starter starter) {
        if (starter == Starter::random)
            write(std::string_view{"random"});
        else
            write(static_cast<int>(starter));
    }

    void write(const Rules& rules) {
        text_ += '{';
        required("piles", rules.piles);
        if (rules.take == Take::listed)
            required("take", rules.counts);
        else
            required("take", rules.take);
        required("last_stone", rules.last_stone);
        close('}');
    }

    template <class T>
    void write(const std::optional<T>& value) {
        if (value)
            write(*value);
        else
            text_ += "null,";
    }

    template <class... Ts>
    void write(const std::variant<Ts...>& choice) {
        std::visit([this](const auto& value) { this->write(value); }, choice);
    }

    template <class T>
    void write(const std::vector<T>& values) {
        text_ += '[';
        for (const T& value : values) write(value);
        close(']');
    }

    template <class T>
    void write(const PerSeat<T>& values) {
        text_ += '[';
        for (const Seat seat : both_seats) write(values[seat]);
        close(']');
    }

    template <class T>
    void write(const T& value) {
        if constexpr (Spelled<T>) {
            write(word_for(value));
        } else {
            text_ += '{';
            fields(*this, value);
            close('}');
        }
    }

    std::string text_;
};

}  // namespace

std::string encode(const Request& request, const RequestId& id) {
    return std::visit([&](const auto& message) { return Writer::line(message, id); }, request);
}

std::string encode(const Reply& reply, const RequestId& id) {
    return std::visit([&](const auto& message) { return Writer::line(message, id); }, reply);
}

std::string encode_row(const Standing& standing) { return Writer::line(standing, std::nullopt); }

std::string encode_row(const EventGame& game) { return Writer::line(game, std::nullopt); }

std::string encode_site(const std::string& public_url) {
    return Writer::line(SiteDescription{public_url, {named_games().begin(), named_games().end()}},
                        std::nullopt);
}

}  // namespace nim::protocol
