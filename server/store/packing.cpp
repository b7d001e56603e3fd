// Numbers in blobs are little-endian on every machine.
#include "server/store/packing.hpp"

#include <algorithm>

#include <boost/endian/conversion.hpp>

#include <nim/protocol/text.hpp>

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

template <std::size_t Bytes, class Integer = int>
Integer take(BlobView& rest) {
    return static_cast<Integer>(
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

void check_text(std::string_view text, std::size_t max_length) {
    const std::u32string points = protocol::code_points(text);
    if (points.size() > max_length || points.find(U'\0') != std::u32string::npos)
        throw_damaged("a name that is too long or is not UTF-8");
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

std::string pack(const protocol::GameSettings& settings) {
    return protocol::encode(protocol::Propose{settings});
}

std::string pack(const protocol::EventSettings& settings) {
    return protocol::encode(protocol::Host{settings});
}

std::string pack(const AssignmentSettings& settings) {
    return protocol::encode(protocol::Assign{.title = settings.title,
                                             .rules = settings.rules,
                                             .mode = settings.mode,
                                             .positions = settings.positions});
}

std::optional<std::string> pack(const std::optional<Code>& code) {
    return code ? std::optional{code->text()} : std::nullopt;
}

std::optional<std::int64_t> pack(const std::optional<WallTime>& time) {
    return time ? std::optional{pack(*time)} : std::nullopt;
}

std::optional<BlobView> pack_nonce(const SecretHash& nonce) {
    return nonce == SecretHash{} ? std::nullopt : std::optional<BlobView>{nonce};
}

void append(const MoveRecord& move, Blob& log) {
    const std::string_view code = move.room.view();
    log.insert(log.end(), code.begin(), code.end());
    put<6>(move.revision, log);
    put_move(move.move, log);
    put<5>(move.clock.count(), log);
}

std::int64_t unpack_between(Number number, std::int64_t min, std::int64_t max) {
    if (!number || *number < min || *number > max) throw_damaged("a number that is missing or out of range");
    return *number;
}

int unpack_count(Number number, int min, int max) {
    return static_cast<int>(unpack_between(number, min, max));
}

bool unpack_flag(Number number) { return unpack_between(number, 0, 1) == 1; }

Seat unpack_seat(Number number) { return static_cast<Seat>(unpack_between(number, 1, 2)); }

std::optional<WallTime> unpack_time(Number number) {
    constexpr std::int64_t furthest = std::int64_t{1} << 53;
    if (!number) return std::nullopt;
    return WallTime{Millis{unpack_between(number, -furthest, furthest)}};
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

protocol::GameSettings unpack_game_settings(const std::string& text) {
    return settings_in<protocol::Propose>(text);
}

protocol::EventSettings unpack_tournament_settings(const std::string& text) {
    protocol::EventSettings settings = settings_in<protocol::Host>(text);
    check_text(settings.title, protocol::max_title_length);
    return settings;
}

AssignmentSettings unpack_assignment_settings(const std::string& text) {
    const auto decoded = protocol::decode_request(text);
    const auto* assign = std::get_if<protocol::Assign>(std::get_if<protocol::Request>(&decoded.content));
    if (assign == nullptr || find_fault(assign->rules) || !assign->positions)
        throw_damaged("unreadable settings");
    check_text(assign->title, protocol::max_title_length);
    return {.title = assign->title,
            .rules = assign->rules,
            .mode = assign->mode,
            .positions = *assign->positions};
}

std::string unpack_name(std::string text) {
    check_text(text, protocol::max_name_length);
    return text;
}

Code unpack_code(std::string_view text) {
    const auto code = Code::parse(text);
    if (!code || code->view() != text) throw_damaged("an impossible code");
    return *code;
}

std::optional<Code> unpack_optional_code(std::string_view text) {
    return text.empty() ? std::nullopt : std::optional{unpack_code(text)};
}

SecretHash unpack_hash(BlobView bytes) {
    SecretHash hash{};
    if (bytes.size() != hash.size()) throw_damaged("a hash of the wrong length");
    std::ranges::copy(bytes, hash.begin());
    return hash;
}

SecretHash unpack_nonce(BlobView bytes) { return bytes.empty() ? SecretHash{} : unpack_hash(bytes); }

MoveRecord unpack_logged_move(BlobView bytes) {
    const BlobView code = take_bytes(Code::length, bytes);
    MoveRecord move{.room = unpack_code(std::string{code.begin(), code.end()})};
    move.revision = take<6, std::int64_t>(bytes);
    move.move = take_move(bytes);
    move.clock = Millis{take<5, std::int64_t>(bytes)};
    return move;
}

}  // namespace nim::server
