#pragma once

#include <array>
#include <compare>
#include <functional>
#include <optional>
#include <string>
#include <string_view>

namespace nim {
class Random;
}

namespace nim::protocol {

/// The six characters that name a room or an event.
class Code {
public:
    static constexpr std::size_t length = 6;
    /// No vowels, so no words; and of characters that look alike (2 Z, 5 S, 6 G, 8 B, 1 L), at most one.
    static constexpr std::string_view alphabet = "3479CDFGHJKMNPQRTVWX";

    /// Ignores letter case, spaces and dashes.
    [[nodiscard]] static std::optional<Code> parse(std::string_view typed);
    [[nodiscard]] static Code draw(Random& random);

    [[nodiscard]] std::string_view view() const { return {characters_.data(), length}; }
    [[nodiscard]] std::string text() const { return std::string{view()}; }

    auto operator<=>(const Code&) const = default;

private:
    std::array<char, length> characters_{'3', '3', '3', '3', '3', '3'};
};

/// What an entrant may type in place of an event's code: that code, and then a pass from its host.
struct CodeAndPass {
    Code code;
    std::optional<Code> pass;

    [[nodiscard]] static std::optional<CodeAndPass> parse(std::string_view typed);
};

}  // namespace nim::protocol

template <>
struct std::hash<nim::protocol::Code> {
    std::size_t operator()(const nim::protocol::Code& code) const noexcept {
        return std::hash<std::string_view>{}(code.view());
    }
};
