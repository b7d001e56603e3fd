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

std::optional<CodeAndPass> CodeAndPass::parse(std::string_view typed) {
    if (const auto code = Code::parse(typed)) return CodeAndPass{*code, std::nullopt};
    std::string bare{typed};
    std::erase_if(bare,
                  [](char character) { return character == ' ' || character == '\t' || character == '-'; });
    const auto code = Code::parse(bare.substr(0, Code::length));
    const auto pass = code ? Code::parse(bare.substr(Code::length)) : std::nullopt;
    return pass ? std::optional{CodeAndPass{*code, pass}} : std::nullopt;
}

Code Code::draw(Random& random) {
    Code code;
    for (char& character : code.characters_) character = random.pick(alphabet);
    return code;
}

}  // namespace nim::protocol
