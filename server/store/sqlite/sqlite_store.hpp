#pragma once

#include "server/engine/storage/store.hpp"
#include "server/store/sqlite/move_log.hpp"
#include "server/store/sqlite/tidying.hpp"

namespace nim::server {

class SqliteStore final : public Store {
public:
    /// Takes a database that is empty or has passed `check_format`. Whoever was connected to it is away from
    /// `now`.
    SqliteStore(Database& database, const Retention& retention, WallTime now);

    void commit(std::span<const Record> records) override;
    bool tidy(WallTime now) override;

    [[nodiscard]] std::optional<RoomRecord> find_room(const Code& code) override;
    [[nodiscard]] std::optional<FinishedGame> find_game(const Code& room, int game) override;
    [[nodiscard]] std::optional<StoredTournament> find_tournament(const Code& code) override;
    [[nodiscard]] std::vector<EntrantRecord> find_entrants(const Code& tournament) override;
    [[nodiscard]] std::vector<TournamentGameRecord> find_tournament_games(const Code& tournament, int after,
                                                                          int before, int most) override;
    [[nodiscard]] bool is_taken(const Code& code) override;
    [[nodiscard]] bool is_full() override;

private:
    Database& database_;
    Retention retention_;
    MoveLog log_;
};

}  // namespace nim::server
