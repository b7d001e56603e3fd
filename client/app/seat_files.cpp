#include "client/app/seat_files.hpp"

#include <algorithm>
#include <fstream>
#include <map>
#include <utility>

#include <fcntl.h>
#include <fmt/format.h>
#include <sys/file.h>
#include <unistd.h>

#include <nim/protocol/code.hpp>
#include <nim/protocol/text.hpp>

namespace nim::client {
namespace {

namespace fs = std::filesystem;

bool is_locked(const fs::path& file) {
    const int descriptor = ::open(file.c_str(), O_RDONLY | O_CLOEXEC);
    const bool is_free = descriptor >= 0 && ::flock(descriptor, LOCK_SH | LOCK_NB) == 0;
    if (descriptor >= 0) ::close(descriptor);
    return !is_free;
}

std::optional<SavedSeat> read_seat(const fs::path& file) {
    std::ifstream lines{file};
    SavedSeat seat;
    std::getline(lines >> seat.code >> seat.token >> std::ws, seat.name);
    const auto name = protocol::clean_name(seat.name);
    if (!name || !protocol::Code::parse(seat.code) || protocol::printable(seat.token) != seat.token)
        return std::nullopt;
    seat.name = *name;
    std::string kind;
    lines >> kind;
    seat.is_assignment = kind == "assignment";
    seat.is_key = file.extension() == ".key";
    return seat;
}

}  // namespace

/// Named by a checksum (FNV-1a), since a listing should not show the token.
fs::path SeatFiles::file_of(const SavedSeat& seat) const {
    std::uint32_t sum = 2166136261;
    for (const char byte : seat.token) sum = (sum ^ static_cast<std::uint8_t>(byte)) * 16777619;
    return folder_ / fmt::format("{:08x}.{}", sum, seat.is_key ? "key" : "seat");
}

std::vector<SavedSeat> SeatFiles::free_seats() {
    std::multimap<fs::file_time_type, SavedSeat, std::greater<>> by_age;
    std::error_code ignored;
    for (const fs::directory_entry& file : fs::directory_iterator{folder_, ignored})
        if (auto seat = file.is_regular_file(ignored) && !is_locked(file) ? read_seat(file) : std::nullopt)
            by_age.emplace(file.last_write_time(ignored), std::move(*seat));
    std::vector<SavedSeat> seats;
    seats.reserve(by_age.size());
    for (auto& [time, seat] : by_age) seats.push_back(std::move(seat));
    return seats;
}

SeatStore::LockResult SeatFiles::save_and_lock(const SavedSeat& seat) {
    let_go();
    if (folder_.empty()) return LockResult::not_saved;
    std::error_code ignored;
    fs::create_directories(folder_, ignored);
    fs::permissions(folder_, fs::perms::owner_all, ignored);
    locked_fd_ = ::open(file_of(seat).c_str(), O_WRONLY | O_CREAT | O_CLOEXEC, 0600);
    if (locked_fd_ < 0) return LockResult::not_saved;
    if (::flock(locked_fd_, LOCK_EX | LOCK_NB) != 0) {
        let_go();
        return LockResult::locked_by_another;
    }
    const std::string lines =
        seat.code + '\n' + seat.token + '\n' + seat.name + '\n' + (seat.is_assignment ? "assignment\n" : "");
    const bool is_written =
        ::write(locked_fd_, lines.data(), lines.size()) == std::ssize(lines) && ::fsync(locked_fd_) == 0;
    if (seat.is_key) let_go();
    return is_written ? LockResult::locked : LockResult::not_saved;
}

void SeatFiles::forget(const SavedSeat& seat) {
    std::error_code ignored;
    if (!folder_.empty()) fs::remove(file_of(seat), ignored);
}

void SeatFiles::let_go() {
    if (locked_fd_ >= 0) ::close(std::exchange(locked_fd_, -1));
}

fs::path state_folder() {
    const auto variable = [](const char* name) {
        return fs::path{std::getenv(name) != nullptr ? std::getenv(name) : ""};
    };
    const fs::path state = variable("XDG_STATE_HOME").is_absolute() ? variable("XDG_STATE_HOME")
                                                                    : variable("HOME") / ".local/state";
    return state.is_absolute() ? state / "nim" : fs::path{};
}

fs::path seat_folder(const std::string& host, std::uint16_t port) {
    std::string server = fmt::format("{}_{}", host, port);
    for (char& byte : server)
        byte = byte == '/' ? '_' : static_cast<char>(std::tolower(static_cast<unsigned char>(byte)));
    return state_folder().empty() ? fs::path{} : state_folder() / server;
}

}  // namespace nim::client
