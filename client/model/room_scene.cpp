#include "client/model/room_scene.hpp"

#include <algorithm>

#include "client/model/lobby_scene.hpp"

namespace nim::client {
namespace {

using namespace protocol;

Perspective perspective_of(const std::optional<Joined>& ticket, const Wishes& wishes) {
    return {ticket ? std::optional{ticket->seat} : std::nullopt, wishes.is_local() && !wishes.game.computer};
}

Menu quitting_menu() {
    return menu_of(
        "The game is not over",
        {{"resign", "Resign, and leave the room"}, {"later", "Continue later"}, {"back", "Play on"}});
}

}  // namespace

RoomScene::RoomScene(Stage& stage, Code room, std::optional<Joined> ticket)
    : Scene{stage},
      room_{room},
      ticket_{std::move(ticket)},
      turns_{stage, perspective_of(ticket_, stage.wishes)} {}

SavedSeat RoomScene::saved_seat() const { return {room_.text(), *stage_.wishes.name, ticket_->token}; }

void RoomScene::open() { is_saved_ = ticket_ && !stage_.wishes.is_local() && stage_.keep(saved_seat()); }

void RoomScene::linked() {
    turns_.expect_fresh_state();
    stage_.send(ticket_ ? Request{Resume{ticket_->token}} : Watch{room_.text()});
    if (is_leaving()) stage_.send(Leave{});
    if (replay_) replay_->fetch();
}

void RoomScene::receive(const Reply& reply) {
    const auto* error = std::get_if<Error>(&reply);
    const bool is_lost = error != nullptr && !turns_.is_current();
    if (is_leaving()) {
        if (is_lost || std::holds_alternative<Left>(reply)) be_gone();
        return;
    }
    if (is_lost) {
        if (ticket_ && error->reason == Reason::bad_token) stage_.seats.forget(saved_seat());
        return stage_.finish(1, "Cannot return to room " + room_.text() + ". " + error->message);
    }
    if (replay_ && replay_->receive(reply)) {
        if (replay_->is_done()) replay_.reset();
        return;
    }
    const auto before = turns_.state();
    const bool was_current = turns_.is_current();
    turns_.receive(reply);
    const auto* state = std::get_if<State>(&reply);
    if (state == nullptr) return;
    take_state(*state, !before || before->game != state->game);
    if (!was_current && step_ == Step::wants_again && state->result) stage_.send(Again{});
}

void RoomScene::take_state(const State& state, bool is_new_game) {
    if (is_new_game || (step_ == Step::asked_about_quitting && !turns_.is_in_game())) step_ = Step::staying;
    if (is_new_game && state.status == Status::waiting && ticket_ && !stage_.wishes.is_local())
        stage_.say(invitation(), Tone::standing);
    if (is_new_game) replay_.reset();
    if (ticket_ && state.result && state.players[ticket_->seat].value_or(Player{}).again)
        step_ = Step::wants_again;
    if (!has_someone_left()) return;
    if (step_ == Step::wants_again)
        leave(Step::leaving_for_good);
    else if (!ticket_)
        leave(stage_.wishes.errand == Errand::lobby ? Step::leaving_for_lobby : Step::leaving_for_good);
}

/// Once a match of an event is over, its players have gone on to the next.
bool RoomScene::has_someone_left() const {
    if (turns_.state()->event && turns_.state()->game == 2 && is_over()) return true;
    return std::ranges::any_of(
        both_seats, [&](Seat seat) { return turns_.state()->players[seat].value_or(Player{}).left; });
}

void RoomScene::answer(const Answer& answer) {
    if (is_leaving() || !turns_.state()) return;
    if (step_ == Step::asked_about_quitting) return answer_quitting(answer);
    if (replay_) {
        replay_->answer(answer);
        if (replay_->is_done()) replay_.reset();
    } else if (turns_.is_in_game()) {
        turns_.answer(answer);
    } else if ((answer.is("lobby") || answer.is("back")) && stage_.wishes.errand == Errand::lobby) {
        leave(Step::leaving_for_lobby);
    } else if (is_over() && (answer.is("review") || answer.is("r"))) {
        replay_.emplace(stage_, room_.text(), turns_.state()->game).fetch();
    } else if (is_over() && ticket_) {
        answer_after_game(answer);
    } else {
        stage_.complain(help());
    }
}

void RoomScene::answer_quitting(const Answer& answer) {
    const Menu menu = quitting_menu();
    const Choice* choice = answer.choice_in(menu);
    if (choice == nullptr) return stage_.complain(not_in(menu));
    step_ = Step::staying;
    if (choice->word == "later") stage_.finish(0, parting());
    if (choice->word != "resign") return;
    if (!turns_.is_current()) return stage_.complain("You cannot resign while the server is out of reach.");
    turns_.resign();
    stage_.say("You resigned.", Tone::result);
    leave(Step::leaving_for_good);
}

void RoomScene::answer_after_game(const Answer& answer) {
    if (answer.is_no() || (answer.is_yes() && has_someone_left())) return leave(Step::leaving_for_good);
    if (!answer.is_yes() && !answer.is("again")) return stage_.complain(help());
    step_ = Step::wants_again;
    if (turns_.is_current()) stage_.send(Again{});
    const State& state = *turns_.state();
    const Seat opponent = other(ticket_->seat);
    if (!turns_.me().holds_both && !state.players[opponent].value_or(Player{}).again)
        stage_.say("Waiting for " + name_at(state, opponent) + " to play again.", Tone::standing);
}

void RoomScene::press(Arrow arrow) {
    if (replay_)
        replay_->press(arrow);
    else
        turns_.press(arrow);
}

void RoomScene::quit() {
    if (stage_.wishes.is_local() || !turns_.state() || step_ == Step::asked_about_quitting)
        stage_.finish(0, parting());
    else if (turns_.is_in_game())
        step_ = Step::asked_about_quitting;
    else
        leave(Step::leaving_for_good);
}

void RoomScene::end_input() {
    if (turns_.is_in_game())
        stage_.finish(1, "The input ended in the middle of a game. " + parting());
    else if (is_over())
        leave(Step::leaving_for_good);
    else
        stage_.finish(0, parting());
}

void RoomScene::leave(Step step) {
    step_ = step;
    if (stage_.is_linked)
        stage_.send(Leave{});
    else if (step == Step::leaving_for_good)
        be_gone();
}

void RoomScene::be_gone() {
    if (ticket_) stage_.seats.forget(saved_seat());
    if (step_ == Step::leaving_for_lobby)
        go_to<LobbyScene>();
    else
        stage_.finish(0);
}

void RoomScene::show(View& view) const {
    if (replay_ && !is_leaving()) return replay_->show(view);
    turns_.show(view);
    if (is_leaving()) {
        view.question.reset();
        view.is_busy = true;
    } else if (step_ == Step::asked_about_quitting) {
        view.question = {"Resign, or continue later?", quitting_menu()};
        view.keys = "quit";
    } else if (step_ == Step::wants_again) {
        view.status = "Waiting for " + name_at(*turns_.state(), other(ticket_->seat)) + " to play again.";
        view.is_busy = view.is_busy || stage_.wishes.is_local() || turns_.state()->opponent;
    } else if (ticket_ && is_over() && !view.is_busy) {
        view.question = {has_someone_left() ? "Type review to see that game again, or n to end:"
                                            : "Play again (y/n, or review)?"};
    } else if (ticket_ && turns_.state() && turns_.state()->status == Status::waiting) {
        view.panel = {"Room code: " + room_.text(), invitation()};
        view.is_busy = view.is_busy || stage_.wishes.is_local();
    }
    if (!turns_.is_in_game())
        view.keys = std::string{is_over() ? "review   " : ""} +
                    (stage_.wishes.errand == Errand::lobby ? "lobby   " : "") + view.keys;
}

std::string RoomScene::invitation() const {
    return "A friend joins with: " + stage_.wishes.join_command(room_.text());
}

std::string RoomScene::help() const {
    if (replay_) return Replay::help();
    if (turns_.is_in_game()) return turns_.help();
    const std::string ways_out = stage_.wishes.errand == Errand::lobby ? "lobby or quit" : "quit";
    if (!ticket_) return "You are watching. After a game you can type review; to stop, " + ways_out + ".";
    if (!is_over())
        return "The game starts when an opponent joins. To give up waiting, type " + ways_out + ".";
    return "Type y to play again, n to end, or review to see where the game was won and lost.";
}

std::string RoomScene::parting() const {
    return is_saved_ && !is_leaving()
               ? "Your seat is kept. To continue, run: nim-client " + stage_.wishes.server
               : "";
}

}  // namespace nim::client
