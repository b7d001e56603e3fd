// Values to and from columns. Unpacking throws on anything that packing cannot have written.
#pragma once

#include "server/engine/storage/records.hpp"
#include "server/store/blob.hpp"
#include "server/store/store_error.hpp"

namespace nim::server {

[[noreturn]] void throw_damaged(const std::string& what);

/// Sizes of piles, or numbers of entrants.
[[nodiscard]] Blob pack(const std::vector<int>& numbers);
[[nodiscard]] Blob pack(const std::vector<Move>& moves);
[[nodiscard]] std::string pack(const protocol::RoomSettings& settings);
[[nodiscard]] std::string pack(const protocol::EventSettings& settings);
[[nodiscard]] std::optional<std::string> pack(const std::optional<Code>& code);
[[nodiscard]] inline std::int64_t pack(WallTime time) { return time.time_since_epoch().count(); }
[[nodiscard]] std::optional<std::int64_t> pack(const std::optional<WallTime>& time);
void append(const MoveRecord& move, Blob& log);

[[nodiscard]] std::vector<int> unpack_numbers(BlobView bytes);
[[nodiscard]] protocol::EventSettings unpack_tournament_settings(const std::string& text);
[[nodiscard]] std::vector<Move> unpack_moves(BlobView bytes);
[[nodiscard]] protocol::RoomSettings unpack_settings(const std::string& text);
[[nodiscard]] std::optional<WallTime> unpack_time(std::optional<std::int64_t> number);
[[nodiscard]] std::vector<MoveRecord> unpack_log(BlobView bytes);
[[nodiscard]] Code unpack_code(std::string_view text);
[[nodiscard]] Seat unpack_seat(std::int64_t number);
[[nodiscard]] SecretHash unpack_hash(BlobView bytes);

template <Spelled E>
[[nodiscard]] E unpack_word(const std::string& word) {
    const auto value = from_word<E>(word);
    if (!value) throw_damaged("an unknown word");
    return *value;
}

}  // namespace nim::server
