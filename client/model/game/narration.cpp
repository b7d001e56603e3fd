#include "client/model/game/narration.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <nim/protocol/text.hpp>
#include <nim/wording.hpp>

#include "client/model/game/move_picker.hpp"
#include "client/model/game/takeback.hpp"

namespace nim::client {
namespace {

using namespace protocol;

PerSeat<std::string> names_in(const State& state) {
    const auto name = [&](Seat seat) { return state.players[seat] ? state.players[seat]->name : "Nobody"; };
    return {name(Seat::first), name(Seat::second)};
}

Player player_at(const State& state, Seat seat) { return state.players[seat].value_or(Player{}); }

std::string extras_of(bool hints, const std::optional<ClockSetting>& clock) {
    std::string text = hints ? " Hints are allowed." : "";
    if (clock)
        text += fmt::format(" Each clock has {}, plus {} s a move.",
                            clock_text(std::chrono::seconds{clock->seconds}), clock->increment);
    return text;
}

std::string deal_text(const Deal& deal) {
    if (const auto* random = std::get_if<RandomDeal>(&deal))
        return fmt::format("{} of {} to {}", random->count, random->min, random->max);
    return fmt::format("{}", fmt::join(std::get<Piles>(deal), ", "));
}

std::string waiting_text(const State& state) {
    return player_at(state, Seat::first).left ? name_at(state, Seat::first) + " closed this room."
                                              : "Waiting for an opponent to join.";
}

std::string absence(const State& state, Seat seat, Millis age, const Perspective& me) {
    std::string away = name_at(state, seat) + " is away.";
    if (!state.claim_ms || !me.seat) return away;
    const Millis wait = Millis{*state.claim_ms} - age;
    return away + (wait > Millis{} ? " You can claim the win in " + clock_text(wait) + "."
                                   : " Type claim to take the win, or wait on.");
}

std::string whose_turn(const State& state, const Perspective& me) {
    if (me.is_only(*state.turn)) return "Your turn, " + name_at(state, *state.turn) + ".";
    if (me.plays_both) return name_at(state, *state.turn) + "'s turn.";
    return "Waiting for " + name_at(state, *state.turn) + " to move.";
}

std::string how_it_ended(const State& state) {
    const std::string loser = name_at(state, state.result->loser);
    switch (state.result->reason) {
        case Ending::resigned: return loser + " resigned.";
        case Ending::left: return loser + " left the game.";
        case Ending::abandoned: return loser + " did not come back.";
        case Ending::timeout: return loser + " ran out of time.";
        case Ending::decided: return "The host has decided this game.";
        case Ending::unknown:
        case Ending::rules: break;
    }
    return "The game is over.";
}

class Narrator {
public:
    Narrator(const State* before, const State& state, const Perspective& me)
        : before_{before}, state_{state}, me_{me} {}

    std::vector<Notice> tell() {
        if (state_.status == Status::waiting) {
            tell_waiting();
            return std::move(notices_);
        }
        const bool has_new_guest = before_ != nullptr && is_redeal(*before_, state_);
        if (has_new_guest) tell_guest_left();
        const bool is_new_game = before_ == nullptr || before_->game != state_.game ||
                                 before_->status == Status::waiting || has_new_guest;
        const bool has_moved = is_new_game || before_->ply != state_.ply || before_->piles != state_.piles;
        if (is_new_game) tell_start();
        if (has_moved) tell_board(!is_new_game && state_.ply < before_->ply);
        tell_takeback(has_moved);
        if (state_.result && (is_new_game || !before_->result)) tell_result();
        for (const Seat seat : both_seats)
            if (!me_.plays(seat))
                tell_of(seat, is_new_game ? Player{.connected = true} : player_at(*before_, seat));
        tell_proposal(is_new_game);
        const bool was_paused = before_ != nullptr && before_->paused == true;
        if (state_.paused == true && !was_paused) say("The host has paused the tournament.");
        if (state_.turn && (has_moved || was_paused)) tell_turn();
        return std::move(notices_);
    }

private:
    void say(const std::string& text, Tone tone = Tone::news) { notices_.push_back({tone, printable(text)}); }

    void tell_guest_left() { say(name_at(*before_, Seat::second) + " left before the first move."); }

    void tell_waiting() {
        if (player_at(state_, Seat::first).left) return say(waiting_text(state_), Tone::result);
        if (me_.plays_both || (before_ != nullptr && before_->status == Status::waiting)) return;
        if (before_ != nullptr) tell_guest_left();
        say(waiting_text(state_), Tone::transcript);
    }

    void tell_start() {
        const auto label = [&](Seat seat) {
            return name_at(state_, seat) + (me_.is_only(seat) ? " (you)" : "");
        };
        say("", Tone::transcript);
        if (me_.positions > 0)
            say(fmt::format("Position {} of {}.", state_.game, me_.positions), Tone::transcript);
        else
            say(fmt::format("Game {}: {} against {}.", state_.game, label(Seat::first), label(Seat::second)));
        say(title_of(state_.rules) + ". " + describe(state_.rules) + extras_of(state_.hints, state_.clock),
            Tone::transcript);
        if (state_.opponent && me_.positions == 0)
            say(fmt::format("The computer's level is {}.", word_for(*state_.opponent)), Tone::transcript);
    }

    void tell_takeback(bool has_moved) {
        const auto asker = takeback_asker(state_);
        const auto earlier = has_moved ? std::nullopt : takeback_asker(*before_);
        if (asker == earlier || state_.result) return;
        if (!asker)
            say("No move is taken back.");
        else if (me_.is_only(*asker))
            say("You have asked " + name_at(state_, other(*asker)) + " for a takeback.");
        else
            say(name_at(state_, *asker) + " asks for a takeback.");
    }

    void tell_proposal(bool is_new_game) {
        const auto earlier = is_new_game ? std::nullopt : before_->proposal;
        if (state_.proposal == earlier || me_.plays_both) return;
        if (state_.proposal)
            say(proposal_text(state_, me_), Tone::transcript);
        else
            say("The proposal is off.");
    }

    void tell_board(bool is_taken_back) {
        if (is_taken_back)
            say(before_->ply - state_.ply == 1 ? "The last move is taken back."
                                               : "The last two moves are taken back.");
        else if (const auto& last = state_.last_move)
            say((me_.is_only(last->seat) ? "You" : name_at(state_, last->seat)) + " took " +
                what_was_taken(last->move, state_.piles.size()) + ".");
        notices_.push_back({Tone::transcript, "", board_of(state_)});
    }

    void tell_turn() {
        const auto time = player_at(state_, *state_.turn).clock_ms;
        say(whose_turn(state_, me_) + (time ? " " + clock_text(Millis{*time}) + " on the clock." : ""),
            Tone::transcript);
    }

    void tell_result() {
        if (me_.positions > 0) return;
        if (state_.result->reason != Ending::rules) say(how_it_ended(state_), Tone::result);
        say(verdict_of(*state_.result, names_in(state_)), Tone::result);
        say(fmt::format("Score: {} {}, {} {}.", name_at(state_, Seat::first),
                        player_at(state_, Seat::first).wins, name_at(state_, Seat::second),
                        player_at(state_, Seat::second).wins),
            Tone::result);
    }

    void tell_of(Seat seat, const Player& was) {
        const Player is = player_at(state_, seat);
        const std::string name = name_at(state_, seat);
        if (is.left) {
            if (!was.left) say(name + " has left the room.", Tone::result);
            return;
        }
        if (is.connected != was.connected)
            say(is.connected ? name + " is back." : absence(state_, seat, {}, me_));
        if (is.again && !was.again && !state_.opponent) say(name + " wants to play again.");
    }

    const State* before_;
    const State& state_;
    const Perspective& me_;
    std::vector<Notice> notices_;
};

PlayerLine line_for(const State& state, Seat seat, std::optional<Millis> age, const Perspective& me) {
    const Player player = player_at(state, seat);
    PlayerLine line{name_at(state, seat) + (me.is_only(seat) ? " (you)" : ""),
                    fmt::format("wins {}", player.wins), state.turn == seat};
    const bool is_running = line.is_on_turn && state.clock_running.value_or(true);
    if (player.clock_ms && !age && state.turn)
        line.details += "   ?:??";
    else if (player.clock_ms)
        line.details += "   " + clock_text(Millis{*player.clock_ms} - (is_running ? *age : Millis{}));
    if (state.opponent && seat == Seat::second)
        line.details += fmt::format("   {}", word_for(*state.opponent));
    if (player.left)
        line.details += "   left";
    else if (!player.connected)
        line.details += "   away";
    else if (player.again && !state.opponent)
        line.details += "   wants to play again";
    return line;
}

std::string status_of(const State& state, Millis age, const Perspective& me) {
    if (state.result) return verdict_of(*state.result, names_in(state));
    if (!state.turn)
        return state.status == Status::playing ? "The host has paused the tournament." : waiting_text(state);
    for (const Seat seat : both_seats)
        if (!player_at(state, seat).connected)
            return (me.plays(state.turn) ? "Your turn. " : "") + absence(state, seat, age, me);
    return whose_turn(state, me);
}

}  // namespace

std::string name_at(const PerSeat<std::string>& names, Seat seat) {
    return names.first == names.second ? fmt::format("{} (seat {})", names[seat], number_of(seat))
                                       : names[seat];
}

std::string name_at(const State& state, Seat seat) { return name_at(names_in(state), seat); }

std::string what_was_taken(const Move& move, std::size_t piles) {
    return std::to_string(move.count) + (piles == 1 ? "" : " from " + source_of(move));
}

std::string clock_text(Millis time) {
    const auto seconds = std::chrono::ceil<std::chrono::seconds>(std::max(time, Millis{})).count();
    return fmt::format("{}:{:02}", seconds / 60, seconds % 60);
}

std::string verdict_of(const Result& result, const PerSeat<std::string>& names) {
    return fmt::format("{} wins. {} loses.", name_at(names, result.winner), name_at(names, result.loser));
}

Board board_of(const State& state) { return {state.piles, state.mode == Mode::beginner}; }

bool is_redeal(const State& before, const State& state) {
    if (before.room != state.room || before.game != state.game || before.status != Status::playing ||
        before.ply != 0 || state.game != 1 || state.opponent)
        return false;
    // Only a deal makes the revision rise by more than the moves and the result.
    return state.revision - before.revision > state.ply + (state.result ? 1 : 0);
}

std::vector<Notice> narrate(const State* before, const State& state, const Perspective& me) {
    return Narrator{before, state, me}.tell();
}

std::string proposal_text(const State& state, const Perspective& me) {
    const auto& [seat, settings] = *state.proposal;
    std::string text = fmt::format(
        "{} {}, in {} mode.", me.is_only(seat) ? "You propose" : name_at(state, seat) + " proposes",
        title_of(settings.rules), settings.mode == Mode::beginner ? "Beginner" : "Advanced");
    if (settings.mode == Mode::beginner) text += " Piles: " + deal_text(settings.rules.piles) + ".";
    text += " " + describe(settings.rules) + extras_of(settings.hints, settings.clock);
    if (!settings.first) return text;
    return text + (settings.first == Starter::random
                       ? " Who starts is drawn by lot."
                       : " " + name_at(state, static_cast<Seat>(*settings.first)) + " starts every game.");
}

void show_state(const State& state, std::optional<Millis> age, const Perspective& me, View& view) {
    view.title = fmt::format("{}{}, game {}", me.seat ? "" : "Watching ", title_of(state.rules), state.game);
    view.rule = describe(state.rules) + extras_of(state.hints, state.clock);
    for (const Seat seat : both_seats)
        if (state.players[seat]) view.players.push_back(line_for(state, seat, age, me));
    view.status = status_of(state, age.value_or(Millis{}), me);
    if (state.status == Status::waiting) return;
    view.board = board_of(state);
    if (state.last_move && !me.is_only(state.last_move->seat)) view.board->taken = state.last_move->move;
}

}  // namespace nim::client
