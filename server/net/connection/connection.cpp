#include "server/net/connection/connection.hpp"

#include <nim/protocol/framing.hpp>

namespace nim::server {
namespace {

constexpr std::size_t pause_reading_at = std::size_t{32} * 1024;
constexpr std::size_t max_unread = std::size_t{256} * 1024;

const Error too_slow{Reason::too_slow, "This connection does not read its messages."};

}  // namespace

Connection::Connection(ConnectionOwner& owner) : owner_{owner}, id_{owner.next_id()} {}

void Connection::start() { spawn(owner_.executor(), read(), shared_from_this()); }

// Reading

bool Connection::must_wait() const {
    return takes_requests() &&
           (is_blocked_ || reserved_bytes_ + outbox_.bytes() > pause_reading_at || owner_.is_paused());
}

/// A timer that never expires serves as a condition variable: `wake` cancels it.
awaitable<void> Connection::wait() {
    asio::steady_timer alarm{owner_.executor(), asio::steady_timer::time_point::max()};
    alarm_ = &alarm;
    co_await alarm.async_wait(with_error);
}

void Connection::wake() {
    if (alarm_ != nullptr && !must_wait()) std::exchange(alarm_, nullptr)->cancel();
}

void Connection::submit(std::string_view request) { is_blocked_ = owner_.submit(id_, request) == Flow::wait; }

void Connection::unblock() {
    is_blocked_ = false;
    wake();
}

void Connection::refuse_too_large() {
    owner_.expel(id_,
                 {Reason::too_large,
                  "A request may hold " + std::to_string(protocol::max_request_bytes) + " bytes at most."});
}

// Writing

void Connection::reserve(const Delivery& delivery) {
    reserved_bytes_ += delivery.line->size();
    if (!delivery.then_close || phase_ != Phase::open) return;
    phase_ = Phase::draining;
    wake();
}

void Connection::queue(Line line) {
    reserved_bytes_ -= line->size();
    outbox_.push(std::move(line));
}

void Connection::flush() {
    if (phase_ == Phase::closed) return;
    // Nearly always the socket takes everything, and no coroutine or timer is needed.
    if (!is_writing_ && !outbox_.empty()) outbox_.consume(write_now(outbox_));
    if (!is_writing_ && !outbox_.empty()) {
        is_writing_ = true;
        spawn(owner_.executor(), write(), shared_from_this());
    }
    // Disconnect rather than skip a message: the client would take an old state for the current one.
    if (outbox_.bytes() > max_unread && takes_requests()) owner_.expel(id_, too_slow);
    wake();
    finish_if_drained();
}

awaitable<void> Connection::write() {
    while (!outbox_.empty() && phase_ != Phase::closed) {
        owner_.set_deadline(id_, owner_.timeouts().write);
        const std::size_t written = co_await write_some(outbox_);
        if (written == 0) abort();
        outbox_.consume(written);
        wake();
    }
    owner_.set_deadline(id_, std::nullopt);
    is_writing_ = false;
    finish_if_drained();
}

// Ending

void Connection::end_input() {
    has_input_ended_ = true;
    if (phase_ == Phase::ending) return abort();
    if (phase_ == Phase::open) {
        phase_ = Phase::draining;
        owner_.hang_up(id_);
    }
    finish_if_drained();
}

void Connection::finish_if_drained() {
    if (phase_ != Phase::draining || is_writing_ || reserved_bytes_ + outbox_.bytes() > 0) return;
    phase_ = Phase::ending;
    owner_.set_deadline(id_, owner_.timeouts().close);
    spawn(owner_.executor(), finish(), shared_from_this());
}

awaitable<void> Connection::finish() {
    co_await end_output();
    if (has_input_ended_) abort();
}

void Connection::meet_deadline() {
    if (!takes_requests()) return abort();
    owner_.expel(id_, too_slow);
    owner_.set_deadline(id_, owner_.timeouts().close);
}

void Connection::abort() {
    const Phase before = std::exchange(phase_, Phase::closed);
    if (before == Phase::closed) return;
    if (before == Phase::open) owner_.hang_up(id_);
    close_socket();
    wake();
    owner_.remove(id_);
}

}  // namespace nim::server
