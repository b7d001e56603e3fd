#pragma once

#include <optional>
#include <span>
#include <string_view>
#include <vector>

namespace nim::protocol {

/// Not counting the line's ending.
inline constexpr std::size_t max_request_bytes = 4096;
inline constexpr std::size_t max_reply_bytes = std::size_t{1} << 20;

/// Cuts a byte stream into lines, in a buffer that starts small and never grows much past the longest line.
///
/// Read into `space()`, call `received()`, then take `next_line()` until there is none.
class LineReader {
public:
    explicit LineReader(std::size_t max_line) : max_line_{max_line} {}

    /// Never empty. Ends the life of the lines returned so far.
    [[nodiscard]] std::span<char> space();
    void received(std::size_t count) { end_ += count; }
    /// At the end of the stream, lets a last line without an ending count.
    void finish();

    /// Skips blank lines, and a byte-order mark before the first.
    [[nodiscard]] std::optional<std::string_view> next_line();
    /// A line was too long. No line follows it.
    [[nodiscard]] bool overflowed() const { return overflowed_; }

private:
    [[nodiscard]] std::string_view content_of(std::string_view line) const;

    std::vector<char> buffer_;
    std::size_t begin_ = 0;
    std::size_t end_ = 0;
    std::size_t max_line_;
    bool on_first_line_ = true;
    bool overflowed_ = false;
};

}  // namespace nim::protocol
