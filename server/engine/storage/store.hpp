#pragma once

#include <span>

#include "server/engine/storage/records.hpp"

namespace nim::server {

struct UnjudgedGame {
    TournamentGameRecord record;
    History history;
};

/// All that a tournament needs in memory.
struct StoredTournament {
    TournamentRecord record;
    std::vector<EntrantRecord> entrants;
    std::vector<RoomRecord> open_matches;
    std::vector<UnjudgedGame> unjudged;
};

/// Where records go. One thread uses it at a time, and every function throws if the storage fails.
class Store {
public:
    virtual ~Store() = default;

    /// All or none, and durable once it returns.
    virtual void commit(std::span<const Record> records) = 0;
    /// Does one small step of removing what is no longer kept. True if there is more to do.
    virtual bool tidy(Time now) = 0;

    /// Only for a room that the engine does not hold.
    [[nodiscard]] virtual std::optional<RoomRecord> find_room(const Code& code) = 0;
    [[nodiscard]] virtual std::optional<FinishedGame> find_game(const Code& room, int game) = 0;
    [[nodiscard]] virtual std::optional<StoredTournament> find_tournament(const Code& code) = 0;
    [[nodiscard]] virtual std::vector<EntrantRecord> find_entrants(const Code& tournament) = 0;
    /// In order, those whose numbers lie between the two.
    [[nodiscard]] virtual std::vector<TournamentGameRecord> find_tournament_games(const Code& tournament,
                                                                                  int after, int before,
                                                                                  int most) = 0;
    [[nodiscard]] virtual bool is_taken(const Code& code) = 0;
    /// At the size limit, with nothing left that may be removed.
    [[nodiscard]] virtual bool is_full() = 0;

protected:
    /// Adds the rooms and the games that the tournament's own records point to.
    [[nodiscard]] StoredTournament assemble(TournamentRecord record, std::vector<EntrantRecord> entrants,
                                            const std::vector<TournamentGameRecord>& unjudged);
};

}  // namespace nim::server
