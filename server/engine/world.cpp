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

void World::run_sequels() {
    while (!sequels.empty()) {
        const Sequel sequel = std::move(sequels.front());
        sequels.pop_front();
        sequel(*this);
    }
}

Code World::take_code() {
    const Code code = free_codes.back();
    free_codes.pop_back();
    return code;
}

void World::send(ConnectionId to, const protocol::Reply& reply, const protocol::RequestId& id) {
    effects.deliveries.push_back({to, line_of(reply, id)});
}

void World::refuse(ConnectionId to, const Error& error, const protocol::RequestId& id) {
    ++totals.refusals[error.reason];
    send(to, error, id);
}

void World::unblock(ConnectionId connection) {
    Session* session = find_session(connection);
    if (session != nullptr && std::exchange(session->is_blocked, false))
        effects.unblocked.push_back(connection);
}

void World::solve(const Owner& owner, bool is_quick, SolverJob job) {
    if (is_quick) return sequels.push_back(job());
    solver.add(owner, std::move(job));
    start_solver();
}

void World::start_solver() {
    auto next = solver.start_next();
    if (!next) return;
    effects.solver_jobs.emplace_back([job = std::move(*next)]() -> Sequel {
        return [sequel = job()](World& world) {
            world.solver.finish();
            world.start_solver();
            sequel(world);
        };
    });
}

Line line_of(const protocol::Reply& reply, const protocol::RequestId& id) {
    return std::make_shared<const std::string>(protocol::encode(reply, id));
}

}  // namespace nim::server
