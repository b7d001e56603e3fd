#include "server/engine/tournament/handlers.hpp"

namespace nim::server {
namespace {

using protocol::Ending;

Room::Hold hold_for(const Hall& hall) {
    if (hall.event.record().is_paused) return Room::Hold::play;
    return hall.attendance.is_awake() ? Room::Hold::nothing : Room::Hold::clocks;
}

/// Who loses the running game without playing it, and why.
std::optional<std::pair<Seat, Ending>> forfeit_in(const Hall& hall, const Match& match, Time now) {
    const std::array on_turn_first{*match.room->turn(), other(*match.room->turn())};
    for (const Seat seat : on_turn_first)
        if (hall.event.entrant(match.entrants[seat]).part != Part::playing) return {{seat, Ending::left}};
    if (!hall.attendance.is_awake()) return std::nullopt;
    for (const Seat seat : on_turn_first)
        if (hall.event.entrant(match.entrants[seat]).is_dozing() ||
            hall.attendance.is_long_gone(match.entrants[seat], now))
            return {{seat, Ending::abandoned}};
    return std::nullopt;
}

void count_game(World& world, Hall& hall, const Match& match) {
    const Room& room = *match.room;
    const EventGameRecord game =
        hall.event.count_game(room.code(), room.game_number(), match.entrants, *room.result());
    world.effects.records.emplace_back(game);
    if (!game.is_judged)
        hall.unjudged.push_back({game, {room.game()->start(), room.game()->first(), room.game()->moves()}});
    hall.has_news = true;
}

/// The entrants stay in the event, and have no room until the next round.
void close_match(World& world, const Match& match) {
    Room& room = *match.room;
    for (const Seat seat : both_seats) {
        if (const auto connection = room.connection_at(seat)) {
            Session& session = world.sessions.at(*connection);
            session.room = nullptr;
            session.seat.reset();
        }
        room.detach(seat);
    }
    room.close_match();
    room.pin(false);
    --world.pinned_rooms;
    settle(world, room);
}

/// True once it is over and closed.
bool run_match(World& world, Hall& hall, const Match& match, std::optional<std::pair<Seat, Ending>> verdict) {
    Room& room = *match.room;
    if (room.hold(hold_for(hall))) settle(world, room);
    for (;;) {
        if (!room.result()) {
            const auto loss = verdict ? verdict : forfeit_in(hall, match, world.now);
            if (!loss) return false;
            room.end(loss->first, loss->second);
            settle(world, room);
        }
        count_game(world, hall, match);
        if (room.game_number() == 2) break;
        room.start_return_game();
        settle(world, room);
    }
    close_match(world, match);
    return true;
}

}  // namespace

void open_match(World& world, Hall& hall, const Code& code, PerSeat<int> entrants) {
    const auto& settings = hall.event.settings();
    const RoomRecord record{.code = code,
                            .settings = {.rules = settings.rules,
                                         .mode = settings.mode,
                                         .is_private = true,
                                         .clock = settings.clock},
                            .clock_run = world.run,
                            .event = hall.event.code(),
                            .is_open_match = true};
    const Match& match =
        hall.matches.emplace_back(Match{&world.rooms.try_emplace(code, record).first->second, entrants});
    match.room->pin(true);
    ++world.pinned_rooms;
    for (const Seat seat : both_seats) {
        match.room->seat(seat, {hall.event.entrant(entrants[seat]).name});
        show_to_seat(world, hall, match, seat);
    }
    match.room->deal(world.random);
    hall.has_news = true;
    settle(world, *match.room);
}

void show_to_seat(World& world, const Hall& hall, const Match& match, Seat seat) {
    const Attendance::Visit* visit = hall.attendance.visit_of(match.entrants[seat]);
    if (visit == nullptr) return;
    Session& session = world.sessions.at(visit->connection);
    match.room->attach(seat, session.id);
    session.room = match.room;
    session.seat = seat;
    world.send(session.id,
               protocol::Joined{match.room->code(), seat, visit->token, hall.event.record().round});
}

void run_matches(World& world, Hall& hall) {
    std::erase_if(hall.matches,
                  [&](const Match& match) { return run_match(world, hall, match, std::nullopt); });
}

void decide_match(World& world, Hall& hall, int winner) {
    const Match* match = hall.match_of(winner);
    run_match(world, hall, *match,
              {{match->entrants.first == winner ? Seat::second : Seat::first, Ending::decided}});
    hall.matches.erase(hall.matches.begin() + (match - hall.matches.data()));
}

void close_matches(World& world, Hall& hall) {
    for (const Match& match : std::exchange(hall.matches, {})) close_match(world, match);
}

}  // namespace nim::server
