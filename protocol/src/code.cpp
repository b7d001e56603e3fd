#include <nim/protocol/code.hpp>
#include <nim/random.hpp>

namespace nim::protocol {

std::optional<Code> Code::parse(std::string_view typed) {
    Code code;
    std::size_t filled = 0;
    for (char character : typed) {
        if (character == ' ' || character == '\t' || character == '-') continue;
        if (character >= 'a' && character <= 'z') character = static_cast<char>(character - 'a' + 'A');
        if (filled == length || alphabet.find(character) == std::string_view::npos) return std::nullopt;
        code.characters_[filled++] = character;
    }
    if (filled < length) return std::nullopt;
    return code;
}

Code Code::draw(Random& random) {
    Code code;
    for (char& character : code.characters_) character = random.pick(alphabet);
    return code;
}

}  // namespace nim::protocol
