#include "client/model/game/game_controller.hpp"

#include <algorithm>

#include <nim/overloaded.hpp>

namespace nim::client {
namespace {

using namespace protocol;

constexpr Millis long_wait = std::chrono::seconds{10};
constexpr Millis one_second = std::chrono::seconds{1};

}  // namespace

void GameController::receive(const Reply& reply, GameSession::Outcome outcome) {
    if (const auto* state = std::get_if<State>(&reply))
        take_state(*state, outcome == GameSession::Outcome::new_position);
    if (const auto* hint = std::get_if<Hint>(&reply)) take_hint(*hint);
    if (outcome == GameSession::Outcome::refused) context_.complain(std::get<Error>(reply).message);
    has_acted_ = session_.has_pending();
}

void GameController::take_state(const State& state, bool is_new_position) {
    if (state.status != Status::waiting && (state.piles.empty() || find_fault(state.rules)))
        return context_.finish(1, "The server sent a game that this client cannot play.");
    for (Notice& notice : narrate(state_ ? &*state_ : nullptr, state, me_))
        context_.output.notices.push_back(std::move(notice));
    const auto before = std::exchange(state_, state);
    state_at_ = context_.now;
    if (!state.claim_ms || (before && is_redeal(*before, state))) claim_ = Claim::not_yet;
    if (!before || is_new_position) begin_position(!before);
}

void GameController::begin_position(bool is_first_state) {
    picker_.reset();
    hint_.reset();
    if (me_.plays(state_->turn))
        picker_.emplace(state_->rules,
                        Position{state_->piles, state_->last_move ? state_->last_move->move.count : 0},
                        state_->mode == Mode::beginner);
    if (me_.seat && !me_.plays_both && !is_first_state && (picker_ || (state_->result && !has_acted_))) {
        context_.output.discards_typing = true;
        context_.output.rings = context_.now - position_at_ >= long_wait;
    }
    position_at_ = context_.now;
}

void GameController::take_hint(const Hint& hint) {
    // A hint that was asked for in an earlier deal can have this game and ply.
    if (!picker_ || !has_acted_ || hint.game != state_->game || hint.ply != state_->ply) return;

    hint_ = hint;
    for (const std::string& line : hint.lesson) context_.say(line, Tone::transcript);
    if (hint.moves.empty())
        return context_.say("Hint: no move wins against perfect play. Take little, and wait for a slip.");
    if (state_->mode == Mode::beginner)
        return context_.say("Hint: you can win. Take " +
                            what_was_taken(hint.moves.front(), state_->piles.size()) + ".");
    context_.say("Hint: you can win. Take what is marked x.");
    context_.output.notices.push_back(
        {Tone::transcript, "", Board{state_->piles, false, hint.moves.front()}});
}

void GameController::request(Request request) {
    has_acted_ = true;
    session_.submit(std::move(request));
}

void GameController::resign() { request(Resign{session_.answering()}); }

void GameController::answer(const Answer& answer) {
    if (session_.has_pending())
        return context_.complain("Your last answer is still on its way to the server.");
    if (!state_->turn)
        return context_.complain(answer.is("resign") ? "You cannot resign while the tournament is paused."
                                                     : "The game is paused.");
    if (answer.is("resign")) return resign();
    if (answer.is("hint")) return request(AskHint{});
    if (answer.is("claim") || (asks_about_claim() && (answer.is_yes() || answer.is("c") || answer.is("1"))))
        return request(protocol::Claim{session_.answering()});
    if (asks_about_claim() && (answer.is("wait") || answer.is_no() || answer.is("w") || answer.is("2"))) {
        claim_ = Claim::declined;
        return context_.say("Waiting for " + name_at(*state_, other(*me_.seat)) +
                            ". You can type claim at any time.");
    }
    if (asks_about_claim()) return context_.complain("Type claim or wait.");
    if (!picker_)
        return context_.complain("It is not your turn. Waiting for " + name_at(*state_, *state_->turn) + ".");
    std::visit(Overloaded{[](std::monostate /*nothing yet*/) {},
                          [&](const std::string& complaint) { context_.complain(complaint); },
                          [&](const Move& move) { request(Play{move, session_.answering()}); }},
               picker_->answer(answer));
}

void GameController::press(Arrow arrow) {
    if (picker_ && !session_.has_pending()) picker_->press(arrow);
}

std::optional<Time> GameController::claim_time() const {
    if (!is_current() || !me_.seat || !state_->claim_ms || claim_ != Claim::not_yet) return std::nullopt;
    return state_at_ + Millis{*state_->claim_ms};
}

void GameController::tick() {
    if (const auto time = claim_time(); !time || context_.now < *time) return;
    claim_ = Claim::offered;
    if (picker_)
        context_.say(name_at(*state_, other(*me_.seat)) +
                     " is still away. Type claim to take the win, or play on.");
}

/// A live view also needs drawing whenever a clock or the countdown shows another second.
std::optional<Time> GameController::deadline() const {
    if (!context_.options.is_live || !is_current() || !state_->turn) return claim_time();
    const auto& mover = state_->players[*state_->turn];
    auto counting = claim_time() ? state_->claim_ms : std::nullopt;
    if (!counting && mover && state_->clock_running.value_or(true)) counting = mover->clock_ms;
    if (!counting) return std::nullopt;
    const Millis left = Millis{*counting} - (context_.now - state_at_);
    if (left <= Millis{}) return claim_time();
    return context_.now + (left - Millis{1}) % one_second + Millis{1};
}

void GameController::show(View& view) const {
    view.is_busy = !is_current() || session_.has_pending();
    if (!state_) return;
    show_state(*state_, context_.now - state_at_, me_, view);
    if (!context_.options.is_local()) view.title += ", room " + state_->room.text();
    if (!is_in_game()) return;
    view.keys = std::string{picker_ ? "Up/Down pile  Left/Right count  Enter take  back  " : ""} +
                (state_->hints ? "hint  " : "") + (state_->turn ? "resign  " : "") + "help  quit";
    if (hint_) view.panel = hint_->lesson;
    if (hint_ && !hint_->moves.empty()) view.board->marked = hint_->moves.front();
    if (picker_ && picker_->picked()) view.board->marked = picker_->picked();
    if (view.is_busy) return;
    if (picker_) view.question = picker_->question();
    if (asks_about_claim())
        view.question = {name_at(*state_, other(*me_.seat)) +
                         " is still away. Claim the win, or wait (claim/wait)?"};
}

std::string GameController::help() const {
    if (!state_->turn) return "The game goes on when the host ends the pause. quit ends the program.";
    const std::string move =
        state_->piles.size() == 1
            ? "On your turn, type how many to take."
            : "On your turn, type a pile and then how many, or both at once: 2 5. back picks another pile.";
    return move + (state_->hints ? " hint shows a winning move." : "") +
           " resign gives up, and quit ends the program.";
}

}  // namespace nim::client
