#include "server/engine/world.hpp"

namespace nim::server {

World::World(const EngineConfig& settings, Random& source, Hasher hasher)
    : config{settings},
      random{source},
      hash{std::move(hasher)},
      run{static_cast<std::int64_t>(random.next() >> 1 | 1)} {}

Session* World::find_session(ConnectionId connection) {
    const auto found = sessions.find(connection);
    return found == sessions.end() ? nullptr : &found->second;
}

Room* World::find_room(const std::optional<Code>& code) {
    const auto found = code ? rooms.find(*code) : rooms.end();
    return found == rooms.end() ? nullptr : &found->second;
}

LiveTournament* World::find_tournament(const std::optional<Code>& code) {
    const auto found = code ? tournaments.find(*code) : tournaments.end();
    return found == tournaments.end() ? nullptr : &found->second;
}

void World::send(ConnectionId to, const protocol::Reply& reply, const protocol::RequestId& id) {
    effects.deliveries.push_back({to, line_of(reply, id)});
}

void World::refuse(ConnectionId to, const Error& error, const protocol::RequestId& id) {
    ++totals.refusals[error.reason];
    send(to, error, id);
}

bool World::unblock(ConnectionId connection) {
    Session* session = find_session(connection);
    if (session == nullptr) return false;
    session->is_blocked = false;
    effects.unblocked.push_back(connection);
    return true;
}

void World::load(const Code& code, ConnectionId connection) {
    if (const auto query = loader.request(code, connection)) effects.queries.emplace_back(*query);
}

void World::find_codes(const CodeWaiter& waiter, std::size_t count) {
    if (auto query = codes.request(waiter, count, random)) effects.queries.emplace_back(std::move(*query));
}

void World::solve(const Owner& owner, bool is_quick, SolverTask task) {
    if (is_quick) return quick_results.push_back(run_task(task));
    solver.add(owner, std::move(task));
    start_next_task();
}

void World::start_next_task() {
    if (auto task = solver.start_next()) effects.tasks.push_back(std::move(*task));
}

void World::schedule_update(LiveTournament& live) {
    if (!std::exchange(live.is_update_scheduled, true)) tournaments_to_update.push_back(&live);
}

}  // namespace nim::server
