#include <algorithm>

#include <nim/named_games.hpp>
#include <nim/wording.hpp>

namespace nim {
namespace {

std::string describe_take(const Rules& rules) {
    const std::string source = largest_deal(rules).size() == 1 ? "the pile" : "one pile";
    switch (rules.take) {
        case Take::any: break;
        case Take::half: return "Take at least 1 " + piece_of(rules) + " and at most half of " + source + ".";
        case Take::listed: return "Take " + list_choices(rules.counts) + " from " + source + ".";
        case Take::wythoff: return "Take any number from one pile, or the same number from both.";
        case Take::fibonacci: return "Take less than all at first, then at most twice the move before.";
    }
    return "Take 1 or more stones from " + source + ".";
}

std::string describe_end(const Rules& rules) {
    // Without a 1 in the list, a game can end with stones still on the table.
    const bool may_get_stuck = rules.take == Take::listed && std::ranges::count(rules.counts, 1) == 0;
    const std::string piece = piece_of(rules);
    switch (rules.last_stone) {
        case LastStone::wins:
            return may_get_stuck ? "Whoever cannot move loses." : "Whoever takes the last stone wins.";
        case LastStone::loses:
            return may_get_stuck ? "Whoever cannot move wins." : "Whoever takes the last stone loses.";
        case LastStone::forbidden: break;
    }
    return "The last " + piece +
           " may not be taken: " + (may_get_stuck ? "whoever cannot move loses." : "whoever faces it loses.");
}

std::string explain_count(const Rules& rules, const Position& position) {
    if (rules.take == Take::half) return "You may take at most half of the pile, rounded down.";
    if (rules.take == Take::listed) return "You may take only " + list_choices(rules.counts) + ".";
    if (position.last_take == 0) return "The first move may not take the whole pile.";
    return "You may take at most " + std::to_string(2 * position.last_take) + ", twice the move before.";
}

/// The pile that a refusal is about, in a move that may name two.
std::string pile_at_fault(Refusal refusal, const Position& position, const Move& move) {
    const bool is_first =
        !move.also || check_pile(position, move.pile) == refusal ||
        (refusal == Refusal::took_too_many && move.count > position.piles[move.pile.index()]);
    return std::to_string(is_first ? move.pile.number : move.also->number);
}

}  // namespace

std::string title_of(const Rules& rules) {
    const NamedGame* game = recognise(rules);
    return std::string{game != nullptr ? game->title : "Custom Nim"};
}

std::string piece_of(const Rules& rules) {
    const NamedGame* game = recognise(rules);
    return std::string{game != nullptr ? game->piece : NamedGame{}.piece};
}

std::string describe(const Rules& rules) { return describe_take(rules) + " " + describe_end(rules); }

std::string explain(Refusal refusal, const Rules& rules, const Position& position, const Move& move) {
    const auto pile = [&] { return pile_at_fault(refusal, position, move); };
    switch (refusal) {
        case Refusal::game_over: return "The game is over.";
        case Refusal::not_your_turn: return "It is not your turn.";
        case Refusal::no_such_pile:
            if (position.piles.size() == 1) return "There is no pile " + pile() + ", only pile 1.";
            return "There is no pile " + pile() + ". The piles are 1 to " +
                   std::to_string(position.piles.size()) + ".";
        case Refusal::no_second_pile:
            return rules.take == Take::wythoff ? "The second pile must be the other one."
                                               : "A move takes from one pile only.";
        case Refusal::empty_pile: return "Pile " + pile() + " is empty.";
        case Refusal::took_nothing: return "You must take at least one " + piece_of(rules) + ".";
        case Refusal::took_too_many: return "Pile " + pile() + " does not hold that many.";
        case Refusal::count_not_allowed: return explain_count(rules, position);
        case Refusal::poison_stone: break;
    }
    return "The last " + piece_of(rules) + " is poison: you may not take it.";
}

std::string list_choices(std::span<const Stones> counts) {
    std::string text;
    for (std::size_t index = 0; index < counts.size(); ++index) {
        if (index > 0) text += index + 1 == counts.size() ? " or " : ", ";
        text += std::to_string(counts[index]);
    }
    return text;
}

}  // namespace nim
