#include "tests/sim/simulation.hpp"

#include <algorithm>
#include <deque>
#include <set>

#include "server/engine/engine.hpp"
#include "server/engine/storage/commit_gate.hpp"
#include "server/store/sqlite/sqlite_store.hpp"
#include "tests/sim/player.hpp"
#include "tests/sim/tournament_witness.hpp"
#include "tests/sim/witness.hpp"

namespace nim::test {
namespace {

using namespace server;

constexpr int steps_per_run = 1200;

/// All that a crash destroys.
struct Volatile {
    Volatile(Database& database, Random& random, WallTime now)
        : store{database, {}, now},
          engine{{.absence_timeout = std::chrono::seconds{30}, .max_rooms = 6}, random, plain_hash} {}

    SqliteStore store;
    Engine engine;
    CommitGate gate;
    std::optional<Batch> batch;
    /// Set once the batch is on disk, which the engine's thread learns a step later.
    std::optional<std::vector<JobResult>> results;
    std::vector<SolverTask> tasks;
    std::deque<Delivery> sending;
};

struct SimulatedClient {
    SimulatedPlayer player;
    std::optional<ConnectionId> connection;
    bool is_blocked = false;
    /// Every token that this connection has sat down with, or is about to.
    std::vector<std::string> tokens;
    bool has_asked_to_leave = false;
    std::optional<Code> entered;
};

class Simulation {
public:
    Simulation(std::uint64_t seed, Sabotage sabotage, Tally& tally)
        : random_{seed},
          sabotage_{sabotage},
          tally_{tally},
          clients_(static_cast<std::size_t>(random_.between(2, 8))) {}

    void run() {
        gossip_.percent_for_tournaments = random_.pick(std::array{0, 30, 95});
        const int steps_per_crash = random_.pick(std::array{15, 40, 200});
        for (int count = 0; count < steps_per_run; ++count)
            random_.between(1, steps_per_crash) == 1 ? crash() : step();
        come_to_rest();
        for (SimulatedClient& client : clients_) {
            const auto& state = client.player.state();
            require(!client.is_blocked, "every request is answered");
            require(!client.connection || !state || !state->opponent || !state->players.first->connected ||
                        state->turn != Seat::second,
                    "the computer moves");
        }
        outlast_silent_entrants();
        for (SimulatedClient& client : clients_) drop(client);
        come_to_rest();
        require(server_->engine.stats().entries == 0, "all memory is freed when everyone has gone");
        crash();
    }

private:
    /// Nobody sends anything any more, and every tournament that still has an entrant connected must end all
    /// the same.
    void outlast_silent_entrants() {
        for (int wait = 0; wait < 60; ++wait) {
            pass(std::chrono::seconds{100});
            come_to_rest();
        }
        for (const Code& event : tournament_witness_.running_tournaments(server_->store))
            require(std::ranges::count(clients_, event, &SimulatedClient::entered) == 0, "every event ends");
        tally_.event_games +=
            static_cast<std::uint64_t>(database_.number("SELECT count(*) FROM event_games"));
    }

    void step() {
        const int roll = random_.between(0, 99);
        SimulatedClient& client =
            clients_[static_cast<std::size_t>(random_.between(0, static_cast<int>(clients_.size()) - 1))];
        if (roll < 45)
            act(client);
        else if (roll < 75)
            write(/*may_fail=*/true);
        else if (roll < 88)
            send(static_cast<std::size_t>(random_.between(1, 12)));
        else if (roll < 93)
            solve();
        else if (roll < 94)
            drop(client);
        else if (roll < 95)
            server_->store.tidy(now_.wall);
        else
            pass(Millis{random_.pick(std::array{1, 100, 900, 900, 5000, 40'000, 900'000})});
    }

    void act(SimulatedClient& client) {
        if (client.is_blocked) return;
        if (!client.connection) {
            client.connection = ConnectionId{++last_connection_};
            client.player.connected();
            server_->engine.connected(now_, *client.connection, "class");
        }
        const Request request = client.player.next_request(random_, gossip_);
        if (const auto* resume = std::get_if<Resume>(&request)) client.tokens.push_back(resume->token);
        tournament_witness_.sent(request);
        if (std::holds_alternative<Leave>(request))
            given_up_.insert(client.tokens.begin(), client.tokens.end());
        client.has_asked_to_leave = client.has_asked_to_leave || std::holds_alternative<Leave>(request);
        client.is_blocked = server_->engine.received(now_, *client.connection, {request}) == Flow::wait;
        take_effects();
    }

    void drop(SimulatedClient& client) {
        if (!client.connection) return;
        server_->engine.closed(now_, *client.connection);
        disconnect(client);
        take_effects();
    }

    void disconnect(SimulatedClient& client) {
        witness_.gone(*client.connection);
        client = {client.player};
    }

    void pass(Millis time) {
        now_ = {now_.time + time, now_.wall + time};
        server_->engine.tick(now_);
        take_effects();
    }

    void take_effects() {
        Effects& effects = server_->engine.effects();
        if (sabotage_ == Sabotage::send_before_commit)
            for (Delivery& delivery : std::exchange(effects.deliveries, {}))
                server_->sending.push_back(std::move(delivery));
        server_->gate.admit(effects);
        for (SimulatedClient& client : clients_)
            if (std::ranges::count(effects.unblocked, client.connection) > 0) client.is_blocked = false;
        for (SolverTask& task : effects.tasks) server_->tasks.push_back(std::move(task));
        for (Delivery& delivery : server_->gate.take_released())
            server_->sending.push_back(std::move(delivery));
        effects = {};
    }

    /// The next of the three steps of a batch: take it, commit it, report it.
    void write(bool may_fail) {
        if (!server_->batch) server_->batch = server_->gate.start_batch();
        if (!server_->batch) return;
        if (!server_->results) return commit(may_fail ? random_.between(0, 19) : -1);
        server_->batch.reset();
        server_->gate.batch_done();
        const auto results = std::exchange(server_->results, std::nullopt);
        for (const JobResult& result : *results) server_->engine.query_done(now_, result);
        take_effects();
    }

    /// Fault 0 makes SQLite refuse. Fault 1 is a commit that reaches the disk and is reported as failed all
    /// the same.
    void commit(int fault) {
        if (fault == 0) {
            database_.execute("PRAGMA query_only = ON");
            try {
                server_->store.commit(server_->batch->records);
            } catch (const StoreError&) {
                ++tally_.failed_commits;
            }
            return database_.execute("PRAGMA query_only = OFF");
        }
        server_->store.commit(server_->batch->records);
        if (fault == 1) return;
        auto& results = server_->results.emplace();
        for (const StoreQuery& query : server_->batch->queries)
            results.push_back(run_query(query, server_->store));
    }

    void solve() {
        for (const SolverTask& task : std::exchange(server_->tasks, {}))
            server_->engine.task_done(now_, lane_of(task), run_task(task));
        take_effects();
    }

    void send(std::size_t most) {
        for (; most > 0 && !server_->sending.empty(); --most, server_->sending.pop_front()) {
            const Delivery& delivery = server_->sending.front();
            const auto client = std::ranges::find(clients_, delivery.to, &SimulatedClient::connection);
            if (client == clients_.end()) continue;
            const Reply reply = decode_reply(*delivery.line).value().content.value();
            witness_.saw(delivery.to, reply);
            tournament_witness_.saw(reply);
            client->player.hear(reply, gossip_);
            if (const auto* entered = std::get_if<Entered>(&reply)) client->entered = entered->event;
            if (std::holds_alternative<Left>(reply)) client->entered.reset();
            if (const auto* joined = std::get_if<Joined>(&reply)) {
                client->tokens.push_back(joined->token);
                if (client->has_asked_to_leave) given_up_.insert(joined->token);
            }
            if (delivery.then_close) disconnect(*client);
        }
    }

    void come_to_rest() {
        while (!server_->gate.is_idle() || !server_->tasks.empty() || !server_->sending.empty()) {
            write(/*may_fail=*/false);
            solve();
            send(SIZE_MAX);
        }
    }

    void crash() {
        const Totals totals = server_->engine.stats().totals;
        tally_.moves += totals.moves;
        tally_.games += totals.games;
        ++tally_.crashes;
        for (SimulatedClient& client : clients_) client = {client.player};
        now_.wall += Millis{random_.between(0, 60'000)};
        server_.emplace(database_, random_, now_.wall);
        for (const std::string& token : given_up_) witness_.gave_up(token);
        witness_.check_store(server_->store);
        tournament_witness_.check_store(server_->store);
    }

    SeededRandom random_;
    Sabotage sabotage_;
    Tally& tally_;
    Now now_{Time{std::chrono::days{1}}, WallTime{std::chrono::days{20'000}}};
    Database database_{":memory:", Database::Opening::or_create};
    std::optional<Volatile> server_{std::in_place, database_, random_, now_.wall};
    std::vector<SimulatedClient> clients_;
    std::uint64_t last_connection_ = 0;
    Gossip gossip_;
    Witness witness_;
    TournamentWitness tournament_witness_;
    std::set<std::string> given_up_;
};

}  // namespace

void simulate(std::uint64_t seed, Sabotage sabotage, Tally& tally) {
    Simulation{seed, sabotage, tally}.run();
}

}  // namespace nim::test
