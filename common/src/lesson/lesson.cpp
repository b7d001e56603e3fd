#include "lesson.hpp"

namespace nim::lesson {
namespace {

const std::string no_formula =
    "No formula is known for this game, so the computer has tried every way that it could go on.";

Lines searched(const Subject& subject) {
    if (!subject.move)
        return {no_formula, "Whatever you take, your opponent has an answer that keeps the win."};
    return {no_formula, subject.what_the_move_leaves() +
                            ". Whatever your opponent takes then, you have an answer that keeps the win."};
}

}  // namespace

std::string joined(const std::vector<Stones>& numbers, const std::string& between) {
    std::string text;
    for (const Stones number : numbers) text += (text.empty() ? "" : between) + std::to_string(number);
    return text;
}

std::string Subject::what_the_move_leaves() const {
    const std::string source =
        move->also ? " from both piles" : " from pile " + std::to_string(move->pile.number);
    return "Taking " + std::to_string(move->count) + (position.piles.size() == 1 ? "" : source) + " leaves " +
           joined(piles_left());
}

}  // namespace nim::lesson

namespace nim {

std::vector<std::string> lesson_for(const Rules& rules, const Position& position, const Solver& solver) {
    if (!has_legal_move(rules, position)) return {"The game is over."};
    const std::vector<Move> moves = solver.winning_moves(position);
    const lesson::Subject subject{.rules = rules,
                                  .position = position,
                                  .solver = solver,
                                  .move = moves.empty() ? std::nullopt : std::optional{moves.front()}};
    if (subject.move && !has_legal_move(rules, after(position, *subject.move)))
        return {subject.what_the_move_leaves() + ". Your opponent then has no move, and you win."};
    if (rules.take == Take::any) return lesson::plain_nim(subject);
    if (rules.take == Take::wythoff) return lesson::wythoff(subject);
    if (rules.take == Take::fibonacci) return lesson::fibonacci(subject);
    if (needs_search(rules)) return lesson::searched(subject);
    return position.piles.size() == 1 ? lesson::one_pile(subject) : lesson::grundy_sum(subject);
}

std::vector<std::string> lesson_for(const Rules& rules, const Position& position) {
    const auto solver = Solver::make(rules, position.piles);
    if (!solver)
        return {
            "No formula is known for this game, and it is too large to try every way that it could go on."};
    return lesson_for(rules, position, *solver);
}

}  // namespace nim
