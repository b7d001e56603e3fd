#include "client/model/game/hint_steps.hpp"

#include <nim/protocol/text.hpp>

#include "client/model/game/move_picker.hpp"
#include "client/model/game/narration.hpp"

namespace nim::client {

HintSteps::Step HintSteps::next() const {
    if (hint_.moves.empty() || step_ >= Step::move) return Step::reason;
    return step_ == Step::verdict && board_.piles.size() > 1 ? Step::pile : Step::move;
}

void HintSteps::advance() { step_ = next(); }

std::optional<Move> HintSteps::marked() const {
    return step_ >= Step::move && !hint_.moves.empty() ? std::optional{hint_.moves.front()} : std::nullopt;
}

std::string HintSteps::advice() const {
    if (hint_.moves.empty()) return "Hint: no move wins against perfect play.";
    const Move& move = hint_.moves.front();
    if (step_ == Step::verdict) return "Hint: you can win.";
    if (step_ == Step::pile) return "Hint: you can win. Look at " + source_of(move) + ".";
    // Taking a whole pile would tell its size.
    return "Hint: you can win. Take " +
           (board_.shows_counts ? what_was_taken(move, board_.piles.size())
                                : "what is marked x in " + source_of(move)) +
           ".";
}

std::vector<std::string> HintSteps::lines() const {
    if (step_ == Step::reason) {
        std::vector<std::string> lines{advice()};
        if (board_.shows_counts)
            lines.insert(lines.end(), hint_.lesson.begin(), hint_.lesson.end());
        else
            lines.emplace_back("The reason would give the counts away, so only Beginner mode shows it.");
        return lines;
    }
    if (next() == Step::reason)
        return {advice() + (board_.shows_counts ? " Type hint again to see why." : "")};
    return {advice() + " Type hint again for the " + (next() == Step::pile ? "pile." : "move.")};
}

std::vector<Notice> HintSteps::tell() const {
    std::vector<Notice> notices;
    for (const std::string& line : lines()) notices.push_back({Tone::lesson, protocol::printable(line)});
    if (marked() && !board_.shows_counts)
        notices.push_back({Tone::transcript, "", Board{board_.piles, false, marked()}});
    return notices;
}

void HintSteps::show(View& view, const std::optional<Move>& picked) const {
    view.panel = lines();
    view.board->marked = marked();
    if (marked() && picked && picked != marked() && !board_.shows_counts)
        view.panel = {"What is marked now is your own choice. Type hint to mark the winning move again."};
}

}  // namespace nim::client
