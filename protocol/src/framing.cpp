#include <algorithm>

#include <nim/protocol/framing.hpp>

namespace nim::protocol {
namespace {

constexpr std::string_view byte_order_mark = "\xEF\xBB\xBF";
/// Holds any usual request, and keeps an idle connection small.
constexpr std::size_t first_capacity = 256;

}  // namespace

std::span<char> LineReader::space() {
    const bool was_full = end_ == buffer_.size();
    const std::span unread = std::span{buffer_}.subspan(begin_, end_ - begin_);
    if (begin_ > 0) std::ranges::copy(unread, buffer_.begin());
    begin_ = 0;
    end_ = unread.size();
    if (was_full)
        buffer_.resize(std::max({first_capacity, end_ + 1, std::min(2 * buffer_.size(), max_line_ + 8)}));
    return std::span{buffer_}.subspan(end_);
}

void LineReader::finish() {
    space().front() = '\n';
    received(1);
}

std::string_view LineReader::content_of(std::string_view line) const {
    if (on_first_line_ && line.starts_with(byte_order_mark)) line.remove_prefix(byte_order_mark.size());
    if (line.ends_with('\r')) line.remove_suffix(1);
    return line;
}

std::optional<std::string_view> LineReader::next_line() {
    while (!overflowed_) {
        const std::string_view unread{buffer_.data() + begin_, end_ - begin_};
        const std::size_t ending = unread.find('\n');
        const std::string_view line = content_of(unread.substr(0, ending));
        overflowed_ = line.size() > max_line_;
        if (overflowed_ || ending == std::string_view::npos) break;
        begin_ += ending + 1;
        on_first_line_ = false;
        if (line.find_first_not_of(" \t\r") != std::string_view::npos) return line;
    }
    return std::nullopt;
}

}  // namespace nim::protocol
