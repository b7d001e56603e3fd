#include <algorithm>

#include "server/engine/tournament/handlers.hpp"

namespace nim::server {
namespace {

using namespace protocol;

/// An event that was just loaded counts already.
Verdict check_hall(const Call& call, const Hall& hall) {
    if (auto busy = check_free(call.session)) return busy;
    return !hall.is_attended() && call.world.halls.size() > max_events ? Verdict{no_more_events}
                                                                       : std::nullopt;
}

std::optional<int> entrant_with(const Hall& hall, SecretHash EntrantRecord::* secret,
                                const SecretHash& hash) {
    const auto& entrants = hall.event.entrants();
    const auto found = std::ranges::find(entrants, hash, secret);
    return found == entrants.end() || hash == SecretHash{} ? std::nullopt : std::optional{found->number};
}

/// The seat is never empty in between, so the opponent sees no drop.
void replace_visitor(World& world, const Hall& hall, int entrant, ConnectionId newcomer) {
    const Attendance::Visit* visit = hall.attendance.visit_of(entrant);
    if (visit == nullptr || visit->connection == newcomer) return;
    Session& replaced = world.sessions.at(visit->connection);
    replaced.room = nullptr;
    replaced.hall = nullptr;
    expel(world, replaced, {Reason::replaced, "Another connection has taken this place in the tournament."});
}

void welcome_entrant(const Call& call, Hall& hall, int entrant, const std::string& token,
                     bool wants_progress) {
    World& world = call.world;
    call.reply(Entered{hall.event.code(), token});
    if (hall.event.is(EventStatus::finished)) return world.send(call.session.id, hall.standings());
    replace_visitor(world, hall, entrant, call.session.id);
    call.session.hall = &hall;
    call.session.entrant = entrant;
    hall.attendance.arrive(entrant, {call.session.id, token, wants_progress}, world.now);
    if (hall.event.entrant(entrant).is_dozing()) hall.event.edit(entrant).timeouts = 0;
    hall.has_news = true;
    stir(world, hall);
    send_progress(world, hall, entrant);
    if (const Match* match = hall.match_of(entrant)) {
        show_to_seat(world, hall, *match, hall.event.entrant(entrant).seat);

        settle(world, *match->room);
    }
}

}  // namespace

Verdict enter_event(const Call& call, Hall& hall, const std::optional<Code>& pass, bool wants_progress) {
    World& world = call.world;
    if (auto refusal = check_hall(call, hall)) return refusal;
    if (hall.event.is(EventStatus::finished)) return Error{Reason::not_allowed, "That tournament is over."};
    if (!pass && hall.event.is(EventStatus::running))
        return Error{
            Reason::not_allowed,
            "That tournament has started. Its host can give you a pass, to type in place of the code."};
    const auto entrant =
        pass ? entrant_with(hall, &EntrantRecord::pass, world.hash(pass->view())) : hall.event.invite();
    if (!entrant && pass) return Error{Reason::no_such_room, "That pass is wrong, or has been used."};
    if (!entrant) return Error{Reason::room_full, "That tournament has 500 entrants, which is the most."};

    const std::string token = draw_secret(hall.event.code(), world.random);
    hall.event.enter(*entrant, call.session.name, world.hash(token));
    world.note({Severity::info,
                "event entered",
                {{"event", hall.event.code().text()},
                 {"name", call.session.name},
                 {"address", call.session.address}}});
    welcome_entrant(call, hall, *entrant, token, wants_progress);
    return std::nullopt;
}

Verdict resume_event(const Call& call, Hall& hall, const Resume& resume) {
    const auto entrant = entrant_with(hall, &EntrantRecord::token, call.world.hash(resume.token));
    // An entrant who has timed out twice resumes on the connection that they still have.
    const bool is_here_already = entrant && call.session.hall == &hall && call.session.entrant == *entrant;
    if (auto busy = check_free(call.session); busy && !is_here_already) return busy;
    if (!entrant)
        return Error{Reason::bad_token,
                     "That token holds no place in the tournament. Its host can give you a pass."};
    welcome_entrant(call, hall, *entrant, resume.token, resume.progress);
    return std::nullopt;
}

Verdict watch_event(const Call& call, Hall& hall) {
    if (auto refusal = check_hall(call, hall)) return refusal;
    hall.watchers.push_back(call.session.id);
    call.session.hall = &hall;
    call.reply(Watching{hall.event.code(), hall.event.code()});
    call.world.send(call.session.id, hall.feed());
    stir(call.world, hall);
    return std::nullopt;
}

void withdraw(World& world, Hall& hall, int entrant, Part part) {
    EntrantRecord& record = hall.event.edit(entrant);
    record.part = hall.event.is(EventStatus::open) ? Part::vacant : part;
    if (record.part == Part::vacant) record.name.clear();
    record.token = {};
    record.pass = {};
    hall.has_news = true;
    stir(world, hall);
}

void step_out_of_event(World& world, Session& session) {
    Hall& hall = *std::exchange(session.hall, nullptr);
    if (const int entrant = std::exchange(session.entrant, 0); entrant != 0) {
        hall.attendance.depart(entrant, world.now);
        hall.has_news = true;
    } else {
        std::erase(hall.watchers, session.id);
    }
    stir(world, hall);
}

void hear_from_entrant(World& world, const Session& session, const Request& request) {
    const auto* ping = std::get_if<Ping>(&request);
    const auto every = ping != nullptr && ping->every
                           ? std::optional<Millis>{std::chrono::seconds{*ping->every}}
                           : std::nullopt;
    if (session.hall->attendance.heard(session.entrant, every, world.now)) stir(world, *session.hall);
}

}  // namespace nim::server
