// Prints what the C++ rules say of every small position, one JSON line a game, for the page's rules to be
// held against.
#include <iostream>

#include <fmt/ranges.h>

#include <nim/named_games.hpp>
#include <nim/protocol/codec.hpp>
#include <nim/wording.hpp>

#include "tests/support/referee.hpp"

namespace nim::test {
namespace {

void print_cases(const Rules& rules, const std::vector<Position>& positions) {
    std::vector<std::string> cases;
    for (const Position& position : positions) {
        const auto add = [&](Pile pile, std::optional<Pile> also) {
            cases.push_back(fmt::format("[{},{},{},{},{}]", position.piles, position.last_take, pile.number,
                                        also.value_or(Pile{}).number,
                                        legal_counts(rules, position, pile, also)));
        };
        for (std::size_t index = 0; index < position.piles.size(); ++index)
            add(Pile::at(index), std::nullopt);
        if (rules.take == Take::wythoff) add(Pile{2}, Pile{1});
    }
    std::string create = protocol::encode(protocol::Create{{rules}});
    create.pop_back();
    std::cout << fmt::format(R"({{"create":{},"title":"{}","sentence":"{}","cases":[{}]}})", create,
                             title_of(rules), describe(rules), fmt::join(cases, ","))
              << '\n';
}

}  // namespace
}  // namespace nim::test

int main() {
    using namespace nim::test;
    for (const nim::Rules& rules : small_games()) print_cases(rules, positions_below(rules));
    for (const nim::NamedGame& game : nim::named_games()) print_cases(game.rules, {});
    std::cout << nim::protocol::encode_site("");
}
