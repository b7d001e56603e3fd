#include "client/model/tournament/managing_scene.hpp"

#include <algorithm>

#include <fmt/format.h>

namespace nim::client {

using namespace protocol;

void ManagingScene::linked() {
    awaited_ = Awaited::nothing;
    watch();
    if (exporter_) exporter_->fetch();
}

void ManagingScene::receive(const Reply& reply) {
    const bool is_table = std::holds_alternative<Standings>(reply) || std::holds_alternative<Marks>(reply);
    if (std::holds_alternative<Error>(reply) || std::holds_alternative<Pass>(reply) ||
        (is_table && awaited_ == Awaited::table))
        awaited_ = Awaited::nothing;
    if (const auto* error = std::get_if<Error>(&reply)) {
        exporter_.reset();
        if (error->reason == Reason::closed && is_host())
            context_.seats.forget({.token = key_, .is_key = true});
        if (error->reason == Reason::no_such_room || error->reason == Reason::closed)
            return context_.finish(1, error->message);
        context_.complain(error->message);
    } else if (const auto* pass = std::get_if<Pass>(&reply)) {
        tell_pass(*pass);
    } else if (const auto* page = std::get_if<Export>(&reply)) {
        if (exporter_ && exporter_->receive(*page)) exporter_.reset();
    } else {
        take_news(reply);
    }
}

void ManagingScene::tell_pass(const Pass& pass) {
    Roster names = roster();
    const std::string name = pass.name.value_or(entrant_ ? names[*entrant_] : "");
    context_.say(fmt::format("Pass: {}. It works once, typed in place of the code.{}", pass.code,
                             name.empty() ? "" : " Whoever uses it plays as " + name + "."));
}

void ManagingScene::answer(const Answer& answer) {
    if (!context_.is_linked) {
        context_.complain("The server is out of reach.");
    } else if (const auto asked = std::exchange(to_confirm_, std::nullopt)) {
        if (answer.is_yes()) request(asked->second);
    } else if (answer.words().empty() || answer.is("table")) {
        tell_table(Tone::transcript);
    } else if (is_host()) {
        take_command(answer);
    } else {
        context_.complain(help());
    }
}

void ManagingScene::take_command(const Answer& answer) {
    const auto action = from_word<Action>(answer.words().front());
    entrant_.reset();
    if (answer.is("key"))
        context_.say("Host key: " + key_);
    else if (answer.is("export"))
        exporter_.emplace(context_, code_.text(), key_).fetch();
    else if (is_over())
        context_.complain("It is over. " + help());
    else if (action == Action::remove || action == Action::readmit)
        manage_entrant(*action, answer.phrase(1));
    else if (action == Action::end)
        confirm(ending_question(), managing(Action::end));
    else
        run_command(answer);
}

void ManagingScene::request(Request request) {
    const auto* manage = std::get_if<Manage>(&request);
    const bool gives_pass =
        manage != nullptr && (manage->action == Action::readmit || manage->action == Action::admit);
    awaited_ = gives_pass ? Awaited::pass : Awaited::table;
    context_.send(std::move(request));
}

void ManagingScene::confirm(std::string question, Request request) {
    to_confirm_.emplace(std::move(question), std::move(request));
}

void ManagingScene::manage_entrant(Action action, const std::string& typed) {
    std::vector<int> named;
    for (const auto& [entrant, name] : roster())
        if (!typed.empty() && Answer{name}.phrase() == typed) named.push_back(entrant);
    const auto number = parse_number(std::string_view{typed}.substr(typed.starts_with('#') ? 1 : 0));
    if (!number && named.size() != 1)
        return context_.complain(
            fmt::format("Say whom, by name or by number, such as: {} 3", word_for(action)));
    entrant_ = number ? *number : named.front();
    request(Manage{code_.text(), key_, action, entrant_});
}

void ManagingScene::tell_table(Tone tone) {
    for (const std::string& line : notes()) context_.say(line, tone);
    for (const std::string& line : table()) context_.say(line, tone);
}

void ManagingScene::press(Arrow arrow) {
    if (arrow == Arrow::up && rows_scrolled_ > 0) --rows_scrolled_;
    if (arrow == Arrow::down && rows_scrolled_ + 2 < table().size()) ++rows_scrolled_;
}

void ManagingScene::show_table(View& view, const std::string& commands) const {
    const std::vector<std::string> rows = table();
    view.panel = notes();
    for (std::size_t row = 0; row < rows.size(); ++row)
        if (row == 0 || row > rows_scrolled_ || row + 1 == rows.size()) view.panel.push_back(rows[row]);
    view.is_busy = awaited_ != Awaited::nothing || exporter_;
    if (!is_host()) return;
    view.keys = "Up/Down scroll   help   quit";
    if (view.is_busy) return;
    if (to_confirm_)
        view.question = {to_confirm_->first + " (y/n)?", {}, "n"};
    else
        view.question = {"Command (" + (is_over() ? "export, quit" : commands) + ")?"};
}

std::string ManagingScene::invitation() const {
    return "Entrants join with: " + context_.options.join_command(code_.text());
}

std::string ManagingScene::exit_message() const {
    return is_host() ? "You are still the host. To return, run: nim-client " + context_.options.server +
                           " --manage " + code_.text()
                     : "";
}

}  // namespace nim::client
