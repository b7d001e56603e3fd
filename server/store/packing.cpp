// Numbers in blobs are little-endian on every machine.
#include "server/store/packing.hpp"

#include <algorithm>

#include <boost/endian/conversion.hpp>

namespace nim::server {
namespace {

constexpr auto little = boost::endian::order::little;

template <std::size_t Bytes>
void put(std::int64_t number, Blob& blob) {
    blob.resize(blob.size() + Bytes);
    boost::endian::endian_store<std::int64_t, Bytes, little>(&blob[blob.size() - Bytes], number);
}

BlobView take_bytes(std::size_t count, BlobView& rest) {
    if (rest.size() < count) throw_damaged("a value that is cut short");
    return std::exchange(rest, rest.subspan(count)).first(count);
}

template <std::size_t Bytes, class Number = int>
Number take(BlobView& rest) {
    return static_cast<Number>(
        boost::endian::endian_load<std::uint64_t, Bytes, little>(take_bytes(Bytes, rest).data()));
}

void put_move(const Move& move, Blob& blob) {
    put<1>(move.pile.number + 16 * move.also.value_or(Pile{0}).number, blob);
    put<2>(move.count, blob);
}

Move take_move(BlobView& rest) {
    const int piles = take<1>(rest);
    return {Pile{piles % 16}, take<2>(rest), piles < 16 ? std::nullopt : std::optional{Pile{piles / 16}}};
}

template <class Request>
auto settings_in(const std::string& text) {
    const auto decoded = protocol::decode_request(text);
    const auto* request = std::get_if<Request>(std::get_if<protocol::Request>(&decoded.content));
    if (request == nullptr || find_fault(request->settings.rules)) throw_damaged("unreadable settings");
    return request->settings;
}

}  // namespace

void throw_damaged(const std::string& what) {
    throw StoreError{"the database is damaged (it holds " + what + ")"};
}

Blob pack(const std::vector<int>& numbers) {
    Blob blob;
    for (const int number : numbers) put<2>(number, blob);
    return blob;
}

Blob pack(const std::vector<Move>& moves) {
    Blob blob;
    blob.reserve(3 * moves.size());
    for (const Move& move : moves) put_move(move, blob);
    return blob;
}

/// The wire's form, which every later release must read anyway.
std::string pack(const protocol::RoomSettings& settings) {
    return protocol::encode(protocol::Create{settings});
}

std::string pack(const protocol::EventSettings& settings) {
    return protocol::encode(protocol::Host{settings});
}

std::optional<std::string> pack(const std::optional<Code>& code) {
    return code ? std::optional{code->text()} : std::nullopt;
}

std::optional<std::int64_t> pack(const std::optional<WallTime>& time) {
    return time ? std::optional{pack(*time)} : std::nullopt;
}

void append(const MoveRecord& move, Blob& log) {
    const std::string_view code = move.room.view();
    log.insert(log.end(), code.begin(), code.end());
    put<4>(move.game, log);
    put<2>(move.ply, log);
    put_move(move.move, log);
    put<5>(move.clock.count(), log);
}

std::vector<int> unpack_numbers(BlobView bytes) {
    std::vector<int> numbers;
    while (!bytes.empty()) numbers.push_back(take<2>(bytes));
    return numbers;
}

std::vector<Move> unpack_moves(BlobView bytes) {
    std::vector<Move> moves;
    while (!bytes.empty()) moves.push_back(take_move(bytes));
    return moves;
}

protocol::RoomSettings unpack_settings(const std::string& text) {
    return settings_in<protocol::Create>(text);
}

protocol::EventSettings unpack_tournament_settings(const std::string& text) {
    return settings_in<protocol::Host>(text);
}

std::optional<WallTime> unpack_time(std::optional<std::int64_t> number) {
    return number ? std::optional{WallTime{Millis{*number}}} : std::nullopt;
}

std::vector<MoveRecord> unpack_log(BlobView bytes) {
    std::vector<MoveRecord> moves;
    while (!bytes.empty()) {
        const BlobView code = take_bytes(Code::length, bytes);
        moves.push_back({unpack_code(std::string{code.begin(), code.end()}), take<4>(bytes), take<2>(bytes),
                         take_move(bytes), Millis{take<5, std::int64_t>(bytes)}});
    }
    return moves;
}

Code unpack_code(std::string_view text) {
    const auto code = Code::parse(text);
    if (!code) throw_damaged("an impossible code");
    return *code;
}

Seat unpack_seat(std::int64_t number) {
    if (number != 1 && number != 2) throw_damaged("an impossible seat");
    return static_cast<Seat>(number);
}

SecretHash unpack_hash(BlobView bytes) {
    SecretHash hash{};
    std::ranges::copy(take_bytes(hash.size(), bytes), hash.begin());
    return hash;
}

}  // namespace nim::server
