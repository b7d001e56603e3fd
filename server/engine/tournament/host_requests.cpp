#include <nim/protocol/text.hpp>

#include "server/engine/tournament/handlers.hpp"

namespace nim::server {
namespace {

using namespace protocol;

void reply_with_standings(const Call& call, Hall& hall) {
    hall.has_news = true;
    if (!hall.is_attended()) hall.event.edit().idle_since = call.world.now;
    call.reply(hall.standings());
    stir(call.world, hall);
}

void give_pass(const Call& call, Hall& hall, int entrant) {
    const Code pass = Code::draw(call.world.random);
    hall.event.edit(entrant).pass = call.world.hash(pass.view());
    call.reply(Pass{hall.event.code(), hall.event.code().text() + "-" + pass.text()});
    stir(call.world, hall);
}

Verdict admit(const Call& call, Hall& hall) {
    if (!hall.event.is(EventStatus::running) || hall.event.settings().format != Format::swiss)
        return Error{Reason::not_allowed, "Only a Swiss tournament that is running takes a latecomer."};
    const auto entrant = hall.event.invite();
    if (!entrant) return Error{Reason::room_full, "The tournament has 500 entrants, which is the most."};
    give_pass(call, hall, *entrant);
    return std::nullopt;
}

void remove(World& world, Hall& hall, int entrant) {
    withdraw(world, hall, entrant, Part::removed);
    if (const Attendance::Visit* visit = hall.attendance.visit_of(entrant)) {
        world.send(visit->connection, Left{});
        step_out(world, world.sessions.at(visit->connection));
    }
}

Verdict manage_entrant(const Call& call, Hall& hall, const Manage& manage) {
    if (!manage.entrant) return Error{Reason::bad_request, "entrant is missing."};
    const int entrant = *manage.entrant;
    const Part part =
        entrant <= std::ssize(hall.event.entrants()) ? hall.event.entrant(entrant).part : Part::vacant;
    if (part == Part::vacant || part == Part::invited)
        return Error{Reason::not_allowed, "No entrant has that number."};
    if (manage.action == Action::readmit) {
        give_pass(call, hall, entrant);
        return std::nullopt;
    }
    if (manage.action == Action::remove)
        remove(call.world, hall, entrant);
    else if (hall.match_of(entrant) != nullptr)
        decide_match(call.world, hall, entrant);
    else
        return Error{Reason::not_allowed, "That entrant is not in a match."};
    reply_with_standings(call, hall);
    return std::nullopt;
}

Verdict manage_course(const Call& call, Hall& hall, Action action) {
    if (action != Action::end && hall.event.is(EventStatus::open))
        return Error{Reason::not_allowed, "The tournament has not started."};
    if (action == Action::end) {
        close_matches(call.world, hall);
        EventRecord& record = hall.event.edit();
        record.status = EventStatus::running;
        record.rounds = record.round;
        if (hall.unjudged.empty()) finish_event(call.world, hall);
    } else if (std::exchange(hall.event.edit().is_paused, action == Action::pause)) {
        hall.attendance.forgive(call.world.now);
    }
    reply_with_standings(call, hall);
    return std::nullopt;
}

}  // namespace

Verdict check_host(const World& world, const Hall* hall, const std::string& key) {
    if (hall == nullptr) return no_such_event;
    return world.hash(key) == hall->event.record().key
               ? std::nullopt
               : Verdict{{Reason::bad_token, "That is not this tournament's key."}};
}

Verdict handle(const Call& call, const Host& host) {
    World& world = call.world;
    EventSettings settings = host.settings;
    const bool has_title = settings.title.find_first_not_of(' ') != std::string::npos;
    const auto title = has_title ? clean_name(settings.title, max_title_length) : "";
    if (!title)
        return Error{Reason::bad_request,
                     "title must be up to 64 characters, with no control or text-direction characters."};
    if (auto fault = check_rules(settings.rules)) return fault;
    if (world.free_codes.empty()) return no_more_events;
    settings.title = *title;
    const Code code = world.take_code();
    const std::string key = draw_secret(code, world.random);
    world.effects.records.emplace_back(
        EventRecord{.code = code, .settings = settings, .key = world.hash(key), .idle_since = world.now});
    world.note({Severity::info,
                "event created",
                {{"event", code.text()}, {"name", call.session.name}, {"address", call.session.address}}});
    call.reply(Hosting{code, key});
    return std::nullopt;
}

Verdict handle(const Call& call, const Start& start) {
    Hall* hall = call.world.find_hall(Code::parse(start.code));
    if (auto refusal = check_host(call.world, hall, start.key)) return refusal;
    if (!hall->event.is(EventStatus::open))
        return Error{Reason::not_allowed, "The tournament has started already."};
    std::vector<int> absent;
    for (const EntrantRecord& entrant : hall->event.entrants())
        if (entrant.part == Part::playing && hall->attendance.is_long_gone(entrant.number, call.world.now))
            absent.push_back(entrant.number);
    if (hall->event.count(Part::playing) - std::ssize(absent) < 2)
        return Error{Reason::not_allowed, "A tournament needs two entrants who are here."};
    for (const int entrant : absent) withdraw(call.world, *hall, entrant, Part::vacant);
    hall->event.start();
    call.world.note({Severity::info,
                     "event started",
                     {{"event", hall->event.code().text()},
                      {"entrants", std::to_string(hall->event.count(Part::playing))}}});
    reply_with_standings(call, *hall);
    return std::nullopt;
}

Verdict handle(const Call& call, const Manage& manage) {
    Hall* hall = call.world.find_hall(Code::parse(manage.code));
    if (auto refusal = check_host(call.world, hall, manage.key)) return refusal;
    if (manage.action == Action::check) {
        call.reply(hall->standings());
        return std::nullopt;
    }
    if (hall->event.is(EventStatus::finished)) return Error{Reason::not_allowed, "The tournament is over."};
    if (manage.action == Action::admit) return admit(call, *hall);
    const bool is_about_entrant = manage.action == Action::remove || manage.action == Action::readmit ||
                                  manage.action == Action::decide;
    return is_about_entrant ? manage_entrant(call, *hall, manage) : manage_course(call, *hall, manage.action);
}

}  // namespace nim::server
