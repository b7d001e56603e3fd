#include "client/model/game/replay.hpp"

#include <algorithm>

#include <fmt/format.h>

#include <nim/game.hpp>
#include <nim/wording.hpp>

#include "client/model/game/narration.hpp"

namespace nim::client {

using namespace protocol;

void Replay::fetch() {
    if (step_ == Step::fetching)
        context_.send(AskReview{code_, game_.value_or(1), review_ ? review_->next : std::nullopt});
}

bool Replay::receive(const Reply& reply) {
    if (step_ != Step::fetching) return false;
    if (const auto* page = std::get_if<Review>(&reply))
        take_page(*page);
    else if (const auto* error = std::get_if<Error>(&reply))
        fail(error->message);
    else
        return false;
    return true;
}

void Replay::fail(const std::string& cause) {
    failure_ = cause;
    step_ = Step::done;
    if (context_.options.command != Command::review) context_.complain(cause);
}

void Replay::take_page(const Review& page) {
    games_ = page.games;
    if (!game_ && games_ > 1) {
        step_ = Step::choosing_game;
        return;
    }
    game_ = page.game;
    if (review_)
        review_->moves.insert(review_->moves.end(), page.moves.begin(), page.moves.end());
    else
        review_ = page;
    review_->next = page.next;
    if (page.next) return fetch();

    if (review_->start.empty() || find_fault(review_->rules))
        return fail("The server sent a game that cannot be replayed.");
    Game game{review_->rules, review_->start, review_->first};
    positions_ = {game.start()};
    for (const ReviewedMove& move : review_->moves) {
        if (game.play(move.seat, move.move)) return fail("The server sent a game that cannot be replayed.");
        positions_.push_back(game.position().piles);
    }
    step_ = context_.options.is_live ? Step::stepping : Step::done;
    if (is_done()) tell_all();
    context_.say(summary(), Tone::result);
}

/// Marks the better move after a mistake, and else the move that was made.
Board Replay::board_before(std::size_t ply) const {
    Board board{positions_[ply], review_->mode == Mode::beginner};
    if (ply < review_->moves.size())
        board.marked = review_->moves[ply].better.value_or(review_->moves[ply].move);
    return board;
}

std::string Replay::caption(std::size_t ply) const {
    if (ply == review_->moves.size()) return verdict_of(review_->result, review_->names);
    const ReviewedMove& move = review_->moves[ply];
    const std::size_t piles = review_->start.size();
    std::string text = fmt::format("{}. {} took {}.", ply + 1, name_at(review_->names, move.seat),
                                   what_was_taken(move.move, piles));
    if (!move.better) return text;
    return text + " A mistake! Better: " +
           (review_->mode == Mode::beginner ? what_was_taken(*move.better, piles) + ", marked x."
                                            : "what is marked x.");
}

std::string Replay::summary() const {
    const auto mistakes = [&](Seat seat) {
        return fmt::format("{} {}", name_at(review_->names, seat),
                           std::ranges::count_if(review_->moves, [&](const ReviewedMove& move) {
                               return move.mistake && move.seat == seat;
                           }));
    };
    return fmt::format("Wins thrown away: {}, {}.", mistakes(Seat::first), mistakes(Seat::second));
}

void Replay::tell_all() {
    context_.say(fmt::format("Review of game {}. {}. {}", review_->game, title_of(review_->rules),
                             describe(review_->rules)));
    context_.output.notices.push_back(
        {Tone::transcript, "", Board{review_->start, review_->mode == Mode::beginner}});
    for (std::size_t ply = 0; ply < review_->moves.size(); ++ply) {
        context_.say(caption(ply));
        if (review_->moves[ply].mistake)
            context_.output.notices.push_back({Tone::transcript, "", board_before(ply)});
    }
    context_.say("The winner was " + name_at(review_->names, review_->result.winner) + ".");
}

void Replay::choose_game(const Answer& answer) {
    const int number = answer.number().value_or(0);
    if (number < 1 || number > games_)
        return context_.complain(fmt::format("Type a number from 1 to {}.", games_));
    game_ = number;
    step_ = Step::fetching;
    fetch();
}

void Replay::answer(const Answer& answer) {
    if (step_ == Step::fetching) return;
    if (answer.is("done") || answer.is("d"))
        step_ = Step::done;
    else if (step_ == Step::choosing_game)
        choose_game(answer);
    else if (answer.is("back") || answer.is("b"))
        press(Arrow::left);
    else if (answer.is("mistake") || answer.is("m"))
        press(Arrow::down);
    else if (!answer.empty() && !answer.is("next"))
        context_.complain(help());
    else
        step_ = ++ply_ == positions_.size() ? Step::done : Step::stepping;
}

void Replay::press(Arrow arrow) {
    if (step_ != Step::stepping) return;
    const bool seeks_mistake = arrow == Arrow::up || arrow == Arrow::down;
    const std::size_t last = review_->moves.size();
    do {
        if (arrow == Arrow::right || arrow == Arrow::down)
            ply_ = std::min(ply_ + 1, last);
        else if (ply_ > 0)
            --ply_;
    } while (seeks_mistake && ply_ > 0 && ply_ < last && !review_->moves[ply_].mistake);
}

void Replay::show(View& view) const {
    view.is_busy = step_ == Step::fetching;
    if (step_ == Step::choosing_game) view.question = {fmt::format("Which game (1-{})?", games_)};
    if (step_ != Step::stepping) return;
    view.title = fmt::format("Review: {}, game {}", title_of(review_->rules), review_->game);
    view.rule = describe(review_->rules);
    view.board = board_before(ply_);
    view.status = caption(ply_);
    view.question = {
        ply_ < review_->moves.size()
            ? fmt::format("Move {} of {}. Enter shows the next:", ply_ + 1, review_->moves.size())
            : "The end. Enter closes the review:"};
    view.keys = "Left/Right step   Up/Down to a mistake   done   quit";
}

std::string Replay::help() { return "Type next (or just Enter), back, mistake or done."; }

}  // namespace nim::client
