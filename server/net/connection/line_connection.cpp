#include "server/net/connection/line_connection.hpp"

#include <boost/container/static_vector.hpp>

namespace nim::server {
namespace {

using Buffers = boost::container::static_vector<asio::const_buffer, Outbox::max_lines_per_write>;

Buffers gather(const Outbox& outbox) {
    Buffers buffers;
    for (const std::size_t count = outbox.lines_to_write(); buffers.size() < count;)
        buffers.push_back(asio::buffer(outbox.line(buffers.size())));
    return buffers;
}

/// Shared, as nothing in it is used. After a line that was too long, the reader's own has one byte left.
std::span<char> space_to_discard() {
    thread_local std::array<char, std::size_t{16} * 1024> bytes;
    return bytes;
}

bool goes_past_a_line(std::string_view bytes) {
    return !bytes.empty() && bytes.find('\n') < bytes.size() - 1;
}

}  // namespace

LineConnection::LineConnection(ConnectionOwner& owner, Stream stream, std::string_view received)
    : Connection{owner}, stream_{std::move(stream)}, is_pipelined_{goes_past_a_line(received)} {
    while (!received.empty()) {
        const std::span<char> space = lines_.space();
        const std::size_t count = received.copy(space.data(), space.size());
        lines_.received(count);
        received.remove_prefix(count);
    }
}

void LineConnection::read() {
    while (!must_wait()) {
        if (!take_request()) return has_more_ ? receive() : end_input();
        // Every read goes through the event loop, so only requests that came together must yield.
        if (is_pipelined_) return read_later();
    }
    read_when_woken();
}

void LineConnection::receive() {
    const std::span<char> space = takes_requests() ? lines_.space() : space_to_discard();
    auto take_bytes = [this, alive = shared_from_this(), start = space.data()](error_code error,
                                                                               std::size_t count) {
        if (error && error != asio::error::eof) return abort();
        has_more_ = !error;
        is_pipelined_ = goes_past_a_line({start, count});
        if (takes_requests()) lines_.received(count);
        if (!has_more_) lines_.finish();
        read();
    };
    stream_.async_read_some(asio::buffer(space.data(), space.size()), std::move(take_bytes));
}

bool LineConnection::take_request() {
    if (!takes_requests()) return false;
    const auto line = lines_.next_line();
    if (line)
        submit(*line);
    else if (lines_.overflowed())
        refuse_too_large();
    return line.has_value();
}

std::size_t LineConnection::write_now(const Outbox& outbox) {
    if (outbox.lines() == 1) return stream_.write_now(asio::buffer(outbox.line(0)));
    return stream_.write_now(gather(outbox));
}

awaitable<std::size_t> LineConnection::write_some(const Outbox& outbox) {
    const Buffers buffers = gather(outbox);
    const auto [error, count] = co_await stream_.async_write_some(buffers, with_error);
    co_return error ? 0 : count;
}

}  // namespace nim::server
