#pragma once

#include <boost/container/small_vector.hpp>

#include "server/engine/delivery.hpp"

namespace nim::server {

/// The lines that wait to be written to one connection. Their bytes stay where they are until they are
/// consumed.
class Outbox {
public:
    void push(Line line);
    void consume(std::size_t count);

    [[nodiscard]] bool empty() const { return bytes_ == 0; }
    [[nodiscard]] std::size_t bytes() const { return bytes_; }
    [[nodiscard]] std::size_t lines() const { return lines_.size() - first_; }
    /// What is still unwritten of a line, counted from the oldest.
    [[nodiscard]] std::string_view line(std::size_t index) const;

private:
    // An empty std::deque would cost each connection 600 bytes.
    boost::container::small_vector<Line, 2> lines_;
    std::size_t first_ = 0;
    std::size_t written_of_first_ = 0;
    std::size_t bytes_ = 0;
};

}  // namespace nim::server
