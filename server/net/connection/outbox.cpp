#include "server/net/connection/outbox.hpp"

namespace nim::server {

void Outbox::push(Line line) {
    bytes_ += line->size();
    lines_.push_back(std::move(line));
}

void Outbox::consume(std::size_t count) {
    bytes_ -= count;
    written_of_first_ += count;
    while (first_ < lines_.size() && written_of_first_ >= lines_[first_]->size())
        written_of_first_ -= lines_[first_++]->size();
    if (first_ < lines()) return;
    lines_.erase(lines_.begin(), lines_.begin() + static_cast<std::ptrdiff_t>(std::exchange(first_, 0)));
    constexpr std::size_t usual_capacity = 8;
    if (lines_.empty() && lines_.capacity() > usual_capacity) lines_.shrink_to_fit();
}

std::string_view Outbox::line(std::size_t index) const {
    return std::string_view{*lines_[first_ + index]}.substr(index == 0 ? written_of_first_ : 0);
}

}  // namespace nim::server
