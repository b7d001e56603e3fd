#include "client/model/model.hpp"

#include <nim/protocol/text.hpp>

#include "client/model/opening_scene.hpp"

namespace nim::client {
namespace {

using protocol::Reason;

/// With nobody at the keyboard, a client must not wait for a lost server for ever.
constexpr Millis unattended_patience = std::chrono::minutes{10};

/// Names and messages come from a server that the player may not trust.
void make_printable(View& view) {
    const auto clean = [](std::string& text) { text = protocol::printable(text); };
    for (std::string* text : {&view.title, &view.status}) clean(*text);
    for (std::string& line : view.panel) clean(line);
    for (PlayerLine& player : view.players) clean(player.name);
    if (!view.question) return;
    for (std::string* text : {&view.question->prompt, &view.question->menu.heading}) clean(*text);
    for (Choice& choice : view.question->menu.choices) clean(choice.label);
}

}  // namespace

Model::Model(Wishes wishes, SeatKeeper& seats, Random& random, Time now)
    : stage_{std::move(wishes), seats, now}, watch_{random} {
    stage_.next = std::make_unique<OpeningScene>(stage_);
    change_scene();
}

void Model::advance_to(Time now) { stage_.now = now; }

void Model::change_scene() {
    while (stage_.next) {
        scene_ = std::move(stage_.next);
        scene_->open();
    }
    if (stage_.wants_link && !std::exchange(has_begun_link_, true)) open_link();
}

// The link

void Model::open_link() {
    stage_.output.opens_link = true;
    if (!stage_.wishes.is_local()) watch_.attempt_began(stage_.now);
}

void Model::link_opened() {
    is_link_open_ = true;
    stage_.output.requests.emplace_back(
        protocol::Hello{protocol::version, stage_.wishes.name.value_or("Visitor")});
}

void Model::link_failed(const std::string& cause) {
    stage_.output.closes_link = true;
    stage_.output.requests.clear();
    is_link_open_ = false;
    if (!was_ever_linked_) return stage_.finish(1, cause);
    if (std::exchange(stage_.is_linked, false))
        stage_.complain("The connection to the server is lost. Reconnecting...");
    watch_.failed(stage_.now);
    if (!stage_.wishes.is_attended && stage_.now - *watch_.down_since() > unattended_patience)
        stage_.finish(1, cause + " " + scene_->parting());
}

void Model::welcome() {
    if (std::exchange(was_ever_linked_, true)) stage_.say("Reconnected.");
    stage_.is_linked = true;
    scene_->linked();
}

bool Model::handle_farewell(const protocol::Error& error) {
    if (!was_ever_linked_ || error.reason == Reason::unsupported_protocol) {
        stage_.finish(1, "The server at " + stage_.wishes.server + " refused: " + error.message);
    } else if (error.reason == Reason::replaced) {
        stage_.finish(1, error.message);
    } else if (error.reason == Reason::shutting_down || error.reason == Reason::too_slow ||
               !stage_.is_linked) {
        if (stage_.is_linked) stage_.complain(error.message);
    } else {
        return false;
    }
    return true;
}

void Model::receive(const protocol::Reply& reply) {
    const auto* error = std::get_if<protocol::Error>(&reply);
    if (error != nullptr && handle_farewell(*error)) return;
    if (stage_.is_linked)
        scene_->receive(reply);
    else if (std::holds_alternative<protocol::Welcome>(reply))
        welcome();
    // Only these count, so that pings keep their pace however much else arrives. An event relies on that.
    const bool is_sign_of_life =
        std::holds_alternative<protocol::Welcome>(reply) || std::holds_alternative<protocol::Pong>(reply);
    if (is_sign_of_life && !stage_.wishes.is_local()) watch_.heard(stage_.now);
    change_scene();
}

// The player

void Model::answer(std::string_view line) {
    const Answer answer{line};
    if (answer.is("help") || answer.is("?"))
        stage_.say(scene_->help());
    else if (answer.is("quit") || answer.is("exit"))
        scene_->quit();
    else
        scene_->answer(answer);
    change_scene();
}

void Model::press(Arrow arrow) { scene_->press(arrow); }

void Model::end_input() {
    scene_->end_input();
    change_scene();
}

void Model::interrupt() { stage_.finish(0, scene_->parting()); }

// Time

void Model::tick() {
    switch (watch_.take_due(stage_.now)) {
        case LinkWatch::Due::nothing: break;
        case LinkWatch::Due::ping: stage_.send(protocol::Ping{LinkWatch::ping_seconds}); break;
        case LinkWatch::Due::new_attempt: open_link(); break;
        case LinkWatch::Due::give_up_attempt:
            link_failed(is_link_open_
                            ? stage_.wishes.server + " does not answer like a Nim server. Check the port."
                            : "There is no answer from " + stage_.wishes.server +
                                  ". Check the address, and any firewall between you.");
    }
    scene_->tick();
    change_scene();
}

std::optional<Time> Model::deadline() const {
    const auto link = watch_.deadline();
    const auto scene = scene_->deadline();
    return link && (!scene || *link < *scene) ? link : scene;
}

View Model::view() const {
    View view{.title = "Nim", .keys = "help   quit"};
    scene_->show(view);
    if (stage_.wishes.is_local())
        view.connection = "local";
    else if (stage_.is_linked)
        view.connection = "connected";
    else if (has_begun_link_)
        view.connection = was_ever_linked_ ? "RECONNECTING" : "connecting";
    if (was_ever_linked_ && !stage_.is_linked) {
        view.status = "Reconnecting to the server...";
        view.is_busy = false;
    }
    if (view.question && !view.question->menu.choices.empty())
        view.keys = "Up/Down and Enter, or a number   " + view.keys;
    make_printable(view);
    return view;
}

}  // namespace nim::client
