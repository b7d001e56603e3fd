#pragma once

#include <cstdint>
#include <filesystem>

#include "client/model/link/seat_store.hpp"

namespace nim::client {

/// One file a seat, readable by its owner alone. A client locks the file of the seat that it sits in, and the
/// system lets go of the lock however the client ends.
class SeatFiles final : public SeatStore {
public:
    /// With an empty path nothing is saved.
    explicit SeatFiles(std::filesystem::path folder) : folder_{std::move(folder)} {}
    SeatFiles(const SeatFiles&) = delete;
    SeatFiles& operator=(const SeatFiles&) = delete;
    ~SeatFiles() override { let_go(); }

    [[nodiscard]] std::vector<SavedSeat> free_seats() override;
    LockResult save_and_lock(const SavedSeat& seat) override;
    void forget(const SavedSeat& seat) override;

private:
    [[nodiscard]] std::filesystem::path file_of(const SavedSeat& seat) const;
    void let_go();

    std::filesystem::path folder_;
    int locked_fd_ = -1;
};

/// `$XDG_STATE_HOME/nim`, or `~/.local/state/nim`. Empty if the user has no home.
[[nodiscard]] std::filesystem::path state_folder();
/// Under the state folder, or empty as that is.
[[nodiscard]] std::filesystem::path seat_folder(const std::string& host, std::uint16_t port);

}  // namespace nim::client
