// The words for enum values, as the wire, the flags and the menus spell them.
#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace nim {

/// An enum takes part by offering `spellings(E)` in its own namespace, which returns an array of these.
template <class E>
struct Spelling {
    E value;
    std::string_view word;
};

template <class E>
concept Spelled = requires(E value) { spellings(value); };

template <Spelled E>
constexpr std::string_view word_for(E value) {
    for (const auto& spelling : spellings(E{}))
        if (spelling.value == value) return spelling.word;
    return "unknown";
}

template <Spelled E>
constexpr std::optional<E> from_word(std::string_view word) {
    for (const auto& spelling : spellings(E{}))
        if (spelling.word == word) return spelling.value;
    return std::nullopt;
}

/// Such as `"wins", "loses", "forbidden"`.
template <Spelled E>
std::string all_words() {
    std::string list;
    for (const auto& spelling : spellings(E{}))
        list.append(list.empty() ? "\"" : ", \"").append(spelling.word).append("\"");
    return list;
}

}  // namespace nim
