#include "server/engine/tournament/handlers.hpp"

namespace nim::server {
namespace {

using protocol::EventStatus;

constexpr Millis code_retry_pause = std::chrono::seconds{5};

void begin_round(World& world, Hall& hall, const Pairing& pairing) {
    // Those whose match was the last to end have not heard their rank yet.
    send_progress(world, hall);
    std::vector<Code> rooms(pairing.matches.size());
    for (Code& room : rooms) room = world.take_code();
    hall.event.begin_round(pairing, rooms);
    for (std::size_t match = 0; match < rooms.size(); ++match)
        open_match(world, hall, rooms[match], pairing.matches[match]);
    stir(world, hall);
}

/// With no match open and every game judged, the next round begins or the event ends.
void go_on(World& world, Hall& hall) {
    if (hall.retry_at <= world.now) hall.retry_at.reset();
    if (!hall.event.is(EventStatus::running) || !hall.matches.empty() || !hall.unjudged.empty() ||
        hall.awaits_codes)
        return;
    const auto pairing = hall.event.next_pairing();
    if (!pairing) return finish_event(world, hall);
    if (!hall.attendance.is_awake() || hall.retry_at) return;
    if (world.free_codes.size() >= pairing->matches.size()) return begin_round(world, hall, *pairing);
    hall.awaits_codes = true;
    want_codes(world, pairing->matches.size(), [code = hall.event.code()](World& later, bool is_store_full) {
        Hall& waiting = later.halls.at(code);
        waiting.awaits_codes = false;
        if (is_store_full) waiting.retry_at = later.now + code_retry_pause;
        stir(later, waiting);
    });
}

std::optional<Time> next_absence(const Hall& hall, Time now) {
    std::optional<Time> next;
    for (const Match& match : hall.matches)
        for (const Seat seat : both_seats)
            next = earlier(next, hall.attendance.gone_at(match.entrants[seat], now));
    return next;
}

void advance(World& world, Hall& hall) {
    hall.attendance.refresh(hall.event.record().is_paused, world.now);
    run_matches(world, hall);
    judge(world, hall);
    go_on(world, hall);
    if (hall.is_attended() == hall.event.record().idle_since.has_value())
        hall.event.edit().idle_since = hall.is_attended() ? std::nullopt : std::optional{world.now};
    hall.event.save(world.effects.records);
    // While more is about to follow, what there is to see is half done.
    if (hall.is_stirred) return;
    world.deadlines.set(hall.event.code(),
                        earlier(earlier(publish(world, hall), hall.retry_at),
                                earlier(hall.attendance.deadline(world.now), next_absence(hall, world.now))));
    evict_if_empty(world, hall);
}

}  // namespace

void finish_event(World& world, Hall& hall) {
    EventRecord& record = hall.event.edit();
    record.status = EventStatus::finished;
    record.is_paused = false;
    record.rounds = record.round;
    hall.has_news = true;
    const Line line = line_of(hall.standings());
    for (const auto visits = hall.attendance.visits(); const auto& [entrant, visit] : visits) {
        world.effects.deliveries.push_back({visit.connection, line});
        step_out(world, world.sessions.at(visit.connection));
    }
    world.note({Severity::info,
                "event finished",
                {{"event", record.code.text()}, {"rounds", std::to_string(record.round)}}});
}

void stir(World& world, Hall& hall) {
    if (std::exchange(hall.is_stirred, true)) return;
    world.sequels.emplace_back([&hall](World& later) {
        hall.is_stirred = false;
        advance(later, hall);
    });
}

void notice_change(World& world, const Room& room, bool has_result) {
    Hall& hall = world.halls.at(*room.event());
    const bool is_first_news = !hall.watchers.empty() && !std::exchange(hall.has_news, true);
    if (has_result || is_first_news) stir(world, hall);
}

void open_hall(World& world, const StoredEvent& stored) {
    Hall& hall = world.halls
                     .try_emplace(stored.record.code,
                                  Hall{{stored.record, stored.entrants}, Attendance{world.config.hold}})
                     .first->second;
    hall.unjudged = stored.unjudged;
    for (const RoomRecord& record : stored.open_matches) {
        Match& match =
            hall.matches.emplace_back(Match{&world.rooms.try_emplace(record.code, record).first->second});
        match.room->pin(true);
        ++world.pinned_rooms;
        for (const EntrantRecord& entrant : stored.entrants)
            if (entrant.room == record.code) match.entrants[entrant.seat] = entrant.number;
    }
    if (stored.record.is_paused)
        for (const Match& match : hall.matches) match.room->hold(Room::Hold::play);
    if (!hall.unjudged.empty()) stir(world, hall);
}

void evict_if_empty(World& world, Hall& hall) {
    if (hall.is_attended() || hall.is_stirred || hall.is_judging || hall.awaits_codes) return;
    for (const Match& match : hall.matches) {
        match.room->pin(false);
        --world.pinned_rooms;
        evict_if_empty(world, *match.room);
    }
    const Code code = hall.event.code();
    world.deadlines.set(code, std::nullopt);
    world.halls.erase(code);
}

}  // namespace nim::server
