#include "server/runtime/connection_table.hpp"

#include <gmock/gmock.h>

#include "tests/server/event_loop.hpp"

namespace nim::server {
namespace {

using namespace std::chrono_literals;
using testing::ElementsAre;

/// A connection to a peer that the test plays, in place of a socket.
class FakeConnection final : public Connection {
public:
    explicit FakeConnection(ConnectionOwner& owner) : Connection{owner}, stalled_{owner.executor(), 1h} {}

    using Connection::abort;
    using Connection::end_input;
    using Connection::must_wait;
    using Connection::submit;

    std::string received;
    bool peer_reads = true;
    bool has_output_ended = false;
    bool is_closed = false;

private:
    awaitable<void> read() override { co_return; }

    std::size_t write_now(const Outbox& outbox) override {
        const std::size_t before = received.size();
        for (std::size_t line = 0; peer_reads && line < outbox.lines(); ++line) received += outbox.line(line);
        return received.size() - before;
    }

    awaitable<std::size_t> write_some(const Outbox& /*outbox*/) override {
        if (!is_closed) co_await stalled_.async_wait(with_error);
        co_return 0;
    }

    awaitable<void> end_output() override {
        has_output_ended = true;
        co_return;
    }

    void close_socket() override {
        is_closed = true;
        stalled_.cancel();
    }

    asio::steady_timer stalled_;
};

/// The test is the engine too.
class Connections : public testing::Test, private EngineInputs {
protected:
    Connections() { table.send_inputs_to(*this); }

    std::shared_ptr<FakeConnection> open() {
        auto connection = std::make_shared<FakeConnection>(table);
        table.add(connection, "school", 0ms, std::nullopt);
        return connection;
    }

    static Delivery message(ConnectionId to, const std::string& text) {
        return {.to = to, .line = std::make_shared<const std::string>(text)};
    }

    void send(std::vector<Delivery> deliveries) {
        table.reserve(deliveries);
        table.deliver(std::move(deliveries));
    }

    asio::io_context io;
    ConnectionTable table{io, {.write = 20ms, .close = 20ms, .shutdown = 20ms}};
    std::vector<std::string> inputs;
    Flow flow = Flow::go_on;

private:
    void connected(ConnectionId /*connection*/, std::string address, Millis /*age*/) override {
        inputs.push_back("from " + address);
    }

    Flow request(ConnectionId /*connection*/, std::string_view undecoded) override {
        inputs.emplace_back(undecoded);
        return flow;
    }

    void closed(ConnectionId connection, const MaybeError& fault) override {
        inputs.emplace_back(fault ? word_for(fault->reason) : "closed");
        if (fault) send({{.to = connection, .line = line_of(*fault), .then_close = true}});
    }
};

TEST_F(Connections, InputsReachTheEngineAndEachMessageItsReceiver) {
    const auto ada = open();
    const auto bo = open();
    ada->submit("{}");
    send({message(bo->id(), "one"), message(ConnectionId{99}, "lost"), message(bo->id(), "two")});
    ada->abort();
    EXPECT_THAT(inputs, ElementsAre("from school", "from school", "{}", "closed"));
    EXPECT_EQ(ada->received, "");
    EXPECT_EQ(bo->received, "onetwo");
    EXPECT_EQ(table.size(), 1U);
}

TEST_F(Connections, AReaderWaitsForAJobForAPauseAndForItsOwnAnswers) {
    const auto ada = open();
    flow = Flow::wait;
    ada->submit("{}");
    EXPECT_TRUE(ada->must_wait());
    table.unblock(ada->id());
    EXPECT_FALSE(ada->must_wait());

    table.pause(true);
    EXPECT_TRUE(ada->must_wait());
    table.pause(false);

    const std::vector large{message(ada->id(), std::string(40'000, 'x'))};
    table.reserve(large);
    EXPECT_TRUE(ada->must_wait());
    table.deliver(large);
    EXPECT_FALSE(ada->must_wait());
}

TEST_F(Connections, AHalfClosedOneGetsWhatWasReservedBeforeItEnds) {
    const auto ada = open();
    const std::vector answer{message(ada->id(), "answer")};
    table.reserve(answer);
    ada->end_input();
    io.poll();
    EXPECT_FALSE(ada->has_output_ended);
    table.deliver(answer);
    test::run_until(io, [&] { return ada->is_closed; });
    EXPECT_EQ(ada->received, "answer");
}

TEST_F(Connections, APeerThatNeitherReadsItsLastErrorNorClosesIsCutOff) {
    for (const bool peer_reads : {true, false}) {
        const auto ada = open();
        ada->peer_reads = peer_reads;
        table.expel(ada->id(), {Reason::too_large, "Too large."});
        test::run_until(io, [&] { return ada->is_closed; });
        EXPECT_EQ(ada->has_output_ended, peer_reads);
        EXPECT_EQ(table.size(), 0U);
    }
}

TEST_F(Connections, ACrowdIsWrittenToInSlices) {
    std::vector<std::shared_ptr<FakeConnection>> crowd(300);
    std::vector<Delivery> deliveries;
    deliveries.reserve(crowd.size());
    const Line line = line_of(protocol::Pong{});
    for (auto& watcher : crowd) deliveries.push_back({.to = (watcher = open())->id(), .line = line});
    send(deliveries);
    EXPECT_EQ(crowd.front()->received, *line);
    EXPECT_EQ(crowd.back()->received, "");
    io.poll();
    for (const auto& watcher : crowd) ASSERT_EQ(watcher->received, *line);
}

TEST_F(Connections, DrainingEndsWithTheLastConnectionOrTheTimeout) {
    int ends = 0;
    const auto ada = open();
    table.drain([&] { ++ends; });
    test::run_until(io, [&] { return ends == 1; });
    table.drain([&] { ++ends; });
    ada->abort();
    EXPECT_EQ(ends, 2);
}

}  // namespace
}  // namespace nim::server
