#include "client/model/entrant_scene.hpp"

#include <algorithm>

#include <fmt/format.h>

#include <nim/wording.hpp>

#include "client/model/event_wording.hpp"

namespace nim::client {
namespace {

using namespace protocol;

Menu event_quitting_menu() {
    return menu_of("The tournament is not over", {{"leave", "Leave it, and lose the remaining matches"},
                                                  {"later", "Come back later"},
                                                  {"back", "Play on"}});
}

}  // namespace

void EntrantScene::open() { stage_.keep(saved_seat()); }

void EntrantScene::linked() {
    is_resuming_ = true;
    if (turns_) turns_->expect_fresh_state();
    stage_.send(Resume{ticket_.token, /*progress=*/true});
    if (step_ == Step::leaving) stage_.send(Leave{});
}

void EntrantScene::receive(const Reply& reply) {
    const auto* error = std::get_if<Error>(&reply);
    if (std::holds_alternative<Entered>(reply)) is_resuming_ = false;
    if (const auto* progress = std::get_if<Progress>(&reply))
        take_progress(*progress);
    else if (const auto* joined = std::get_if<Joined>(&reply))
        take_seat(*joined);
    else if (const auto* standings = std::get_if<Standings>(&reply))
        take_final_standings(*standings);
    else if (step_ == Step::leaving && (error != nullptr || std::holds_alternative<Left>(reply)))
        end(0, "");
    else if (std::holds_alternative<Left>(reply))
        end(1, "The host has taken you out of the tournament.");
    else if (error != nullptr && is_resuming_)
        end(1, error->message);
    else if (turns_)
        turns_->receive(reply);
}

void EntrantScene::end(int status, const std::string& message) {
    stage_.seats.forget(saved_seat());
    stage_.finish(status, message);
}

std::vector<std::string> EntrantScene::report() const {
    const auto& [event, you, bye, must_resume, last, in_match] = *progress_;
    if (event.status == EventStatus::open)
        return {fmt::format("You are in, as {}. Entrants so far: {}.", you.name, event.entrants)};
    std::vector<std::string> lines;
    if (last)
        lines.push_back(
            fmt::format("Your last match: {}-{} against {}.", last->wins, last->losses, last->opponent));
    lines.push_back(fmt::format("Your rank: {} of {}, with {} won and {} lost.", you.rank, event.entrants,
                                you.wins, you.losses));
    if (bye)
        lines.emplace_back(event.format == Format::swiss ? "You sit this round out, which counts as one win."
                                                         : "You sit this round out.");
    return lines;
}

/// Only what has changed is said again.
void EntrantScene::take_progress(const Progress& progress) {
    const auto lines = [&] {
        std::vector<std::string> all = progress_ ? report() : std::vector<std::string>{};
        if (progress_ && !progress_->in_match) all.push_back(stage_of(progress_->summary));
        return all;
    };
    const auto before = lines();
    progress_ = progress;
    if (!progress.in_match) turns_.reset();
    const auto after = lines();
    // The panel follows the rank between matches. It is news only with a result.
    const bool has_result = progress.last_match && (before.empty() || before.front() != after.front());
    const bool is_news = has_result || progress.in_match;
    for (const std::string& line : after)
        if (std::ranges::count(before, line) == 0)
            stage_.say(line, is_news && line.starts_with("Your ") ? Tone::news : Tone::standing);
}

void EntrantScene::take_seat(const Joined& joined) {
    if (turns_ && room_ == joined.room) return;
    room_ = joined.room;
    turns_.emplace(stage_, Perspective{joined.seat});
    stage_.say(fmt::format("Round {}, in room {}: two games on the same deal.", joined.round.value_or(1),
                           joined.room.view()));
    stage_.output.discards_typing = true;
    stage_.output.rings = true;
}

void EntrantScene::take_final_standings(const Standings& standings) {
    stage_.say("The tournament is over.", Tone::result);
    for (const std::string& line : table_text(standings.table, /*for_host=*/false))
        stage_.say(line, Tone::result);
    end(0, "");
}

void EntrantScene::answer(const Answer& answer) {
    if (step_ == Step::asked_about_quitting) return answer_quitting(answer);
    if (is_playing()) return turns_->answer(answer);
    if (!progress_ || !std::exchange(progress_->must_resume, false)) return stage_.complain(help());
    stage_.send(Resume{ticket_.token, /*progress=*/true});
}

void EntrantScene::answer_quitting(const Answer& answer) {
    const Menu menu = event_quitting_menu();
    const Choice* choice = answer.choice_in(menu);
    if (choice == nullptr) return stage_.complain(not_in(menu));
    step_ = choice->word == "leave" ? Step::leaving : Step::staying;
    if (choice->word == "leave") stage_.send(Leave{});
    if (choice->word == "later") stage_.finish(0, parting());
}

void EntrantScene::press(Arrow arrow) {
    if (is_playing()) turns_->press(arrow);
}

void EntrantScene::tick() {
    if (is_playing()) turns_->tick();
}

void EntrantScene::quit() {
    if (std::exchange(step_, Step::asked_about_quitting) != Step::staying) stage_.finish(0, parting());
}

void EntrantScene::end_input() {
    stage_.finish(1, "The input ended in the middle of a tournament. " + parting());
}

void EntrantScene::show(View& view) const {
    if (turns_) {
        turns_->show(view);
    } else if (progress_) {
        view.title = title_of(progress_->summary);
        view.rule = nim::title_of(progress_->summary.rules) + ". " + describe(progress_->summary.rules);
        view.panel = report();
        view.status = stage_of(progress_->summary);
        if (progress_->must_resume)
            view.question = {"You ran out of time twice, and now lose every game. Press Enter to play on:"};
    }
    if (step_ == Step::asked_about_quitting)
        view.question = {"Leave, or come back later?", event_quitting_menu()};
    if (step_ == Step::leaving) view.question.reset();
}

std::string EntrantScene::help() const {
    return is_playing() ? turns_->help() : "Your next match begins by itself. To go, type quit.";
}

std::string EntrantScene::parting() const {
    return "Your place is kept. To continue, run: nim-client " + stage_.wishes.server;
}

}  // namespace nim::client
