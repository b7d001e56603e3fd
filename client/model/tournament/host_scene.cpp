#include "client/model/tournament/host_scene.hpp"

#include <algorithm>

#include <fmt/format.h>

#include <nim/protocol/text.hpp>

#include "client/model/tournament/wording.hpp"

namespace nim::client {

using namespace protocol;

void HostScene::open() {
    if (role_ == Role::watcher) return;
    for (const SavedSeat& saved : context_.seats.free_seats())
        if (key_.empty() && saved.is_key && saved.code == tournament_.view()) key_ = saved.token;
    if (!key_.empty()) manage(Action::check);
}

void HostScene::linked() {
    awaits_reply_ = false;
    if (role_ == Role::watcher || is_key_checked_)
        context_.send(Watch{tournament_.text()});
    else if (!key_.empty())
        manage(Action::check);
    if (exporter_) exporter_->fetch();
}

void HostScene::become_host() {
    is_key_checked_ = true;
    context_.save_seat({tournament_.text(), "Host", key_, /*is_key=*/true});
    if (context_.options.command == Command::export_results)
        return exporter_.emplace(context_, tournament_.text(), key_).fetch();
    context_.send(Watch{tournament_.text()});
    context_.say(invitation(), Tone::transcript);
    context_.say(help(), Tone::transcript);
}

void HostScene::receive(const Reply& reply) {
    if (const auto* feed = std::get_if<Feed>(&reply)) take_standings(feed->standings);
    if (const auto* error = std::get_if<Error>(&reply)) take_error(*error);
    if (const auto* standings = std::get_if<Standings>(&reply)) {
        awaits_reply_ = false;
        if (!is_key_checked_) become_host();
        if (!exporter_) take_standings(*standings);
    }
    if (const auto* pass = std::get_if<Pass>(&reply)) {
        awaits_reply_ = false;
        context_.say("Pass: " + pass->code + ". It works once, typed in place of the tournament's code.");
    }
    if (const auto* page = std::get_if<Export>(&reply);
        page != nullptr && exporter_ && exporter_->receive(*page)) {
        exporter_.reset();
        if (context_.options.command == Command::export_results) context_.finish(0);
    }
}

void HostScene::take_error(const Error& error) {
    awaits_reply_ = false;
    exporter_.reset();
    if (error.reason == Reason::no_such_room) return context_.finish(1, error.message);
    if (!is_key_checked_) key_.clear();
    context_.complain(error.message);
}

void HostScene::take_standings(const Standings& standings) {
    const auto before = std::exchange(standings_, standings);
    const EventSummary& tournament = standings.summary;
    for (const Standing& row : standings.table)
        if (tournament.status == EventStatus::open &&
            (!before || std::ranges::count(before->table, row.name, &Standing::name) == 0))
            context_.say(fmt::format("#{} {} has entered. That makes {}.", row.entrant, row.name,
                                     length_of(tournament)),
                         Tone::transcript);
    if (before && before->summary.status == tournament.status && before->summary.round == tournament.round &&
        before->summary.paused == tournament.paused)
        return;
    const bool is_over = tournament.status == EventStatus::finished;
    if (tournament.status != EventStatus::open) context_.say(status_text(tournament), Tone::transcript);
    if (is_over) tell_table(role_ == Role::watcher ? Tone::result : Tone::transcript);
    if (is_over && role_ == Role::watcher) context_.finish(0);
}

void HostScene::tell_table(Tone tone) {
    for (const std::string& line :
         table_text(standings_->table, standings_->summary.status != EventStatus::finished))
        context_.say(line, tone);
}

void HostScene::answer(const Answer& answer) {
    if (role_ == Role::host && key_.empty()) {
        key_ = printable(answer.text().substr(0, 100));
        if (!key_.empty()) manage(Action::check);
    } else if (!standings_ || !context_.is_linked) {
        context_.complain("The server is out of reach.");
    } else if (std::exchange(is_ending_, false)) {
        if (answer.is_yes()) manage(Action::end);
    } else if (answer.words().empty() || answer.is("table")) {
        tell_table(Tone::transcript);
    } else if (role_ == Role::host) {
        run_command(answer);
    } else {
        context_.complain(help());
    }
}

void HostScene::run_command(const Answer& answer) {
    const auto action = from_word<Action>(answer.words().front());
    if (answer.is("start")) {
        awaits_reply_ = true;
        context_.send(Start{tournament_.text(), key_});
    } else if (answer.is("key")) {
        context_.say("Host key: " + key_);
    } else if (answer.is("export")) {
        exporter_.emplace(context_, tournament_.text(), key_).fetch();
    } else if (action == Action::remove || action == Action::readmit || action == Action::decide) {
        manage_entrant(*action, answer.phrase(1));
    } else if (action == Action::end) {
        is_ending_ = true;
    } else if (action) {
        manage(*action);
    } else {
        context_.complain(help());
    }
}

void HostScene::manage(Action action, std::optional<int> entrant) {
    awaits_reply_ = true;
    context_.send(Manage{tournament_.text(), key_, action, entrant});
}

void HostScene::manage_entrant(Action action, const std::string& typed) {
    std::vector<int> named;
    for (const Standing& row : standings_->table)
        if (Answer{row.name}.phrase() == typed) named.push_back(row.entrant);
    const auto number = parse_number(std::string_view{typed}.substr(typed.starts_with('#') ? 1 : 0));
    if (!number && named.size() != 1)
        return context_.complain(
            fmt::format("Say whom, by name or by number, such as: {} 3", word_for(action)));
    manage(action, number ? *number : named.front());
}

void HostScene::press(Arrow arrow) {
    if (arrow == Arrow::up && rows_scrolled_ > 0) --rows_scrolled_;
    if (arrow == Arrow::down && standings_ && rows_scrolled_ + 1 < standings_->table.size()) ++rows_scrolled_;
}

void HostScene::end_input() {
    if (is_key_checked_)
        quit();
    else
        context_.finish(1, "The input ended before the host's key was given.");
}

void HostScene::show(View& view) const {
    view.is_busy = awaits_reply_ || exporter_;
    if (role_ == Role::host && key_.empty()) view.question = {"What is the host's key?"};
    if (!standings_) return;
    const EventSummary& tournament = standings_->summary;
    const bool is_open = tournament.status == EventStatus::open;
    view.title = title_of(tournament);
    view.rule = is_open ? invitation() : "";
    view.panel = table_text(standings_->table, tournament.status != EventStatus::finished);
    view.panel.erase(view.panel.begin() + 1,
                     view.panel.begin() + 1 +
                         static_cast<std::ptrdiff_t>(std::min(rows_scrolled_, view.panel.size() - 1)));
    view.status =
        is_open ? fmt::format("Entrants: {}. That makes {}.", tournament.entrants, length_of(tournament))
                : status_text(tournament);
    if (role_ == Role::watcher) {
        view.title = "Watching " + view.title;
        return;
    }
    view.keys = "Up/Down scroll   help   quit";
    if (view.is_busy) return;
    if (is_ending_)
        view.question = {"End the tournament now, leaving running games uncounted (y/n)?", {}, "n"};
    else if (tournament.status == EventStatus::finished)
        view.question = {"Command (export, quit)?"};
    else
        view.question = {is_open ? "Command (start, remove, help)?"
                                 : "Command (pause, continue, end, help)?"};
}

std::string HostScene::invitation() const {
    return "Entrants join with: " + context_.options.join_command(tournament_.text());
}

std::string HostScene::help() const {
    if (role_ == Role::watcher) return "You are watching. Enter shows the table, and quit ends the program.";
    return "Commands: start, pause, continue, end, table, export, key. remove NAME; readmit NAME gives a "
           "pass for another machine, "
           "admit one for a latecomer; decide NAME gives them their match.";
}

std::string HostScene::exit_message() const {
    return is_key_checked_ ? "You are still the host. To return, run: nim-client " + context_.options.server +
                                 " --manage " + tournament_.text()
                           : "";
}

}  // namespace nim::client
