#pragma once

#include "server/engine/rooms/room.hpp"
#include "server/engine/storage/store.hpp"
#include "server/engine/tournament/attendance.hpp"
#include "server/engine/tournament/tournament.hpp"

namespace nim::server {

struct Match {
    /// It stays in memory for as long as the match is open and its tournament is in memory.
    Room* room = nullptr;
    PerSeat<int> entrants;
};

/// A tournament in memory, with the people and the rooms that belong to it.
struct LiveTournament {
    Tournament tournament;
    Attendance attendance;
    /// The open ones.
    std::vector<Match> matches = {};
    std::vector<ConnectionId> watchers = {};
    std::vector<UnjudgedGame> unjudged = {};

    /// `update` will run before the next input.
    bool is_update_scheduled = false;
    bool is_judging = false;
    bool awaits_codes = false;
    /// When to ask again for codes, which a full store has refused.
    std::optional<Time> retry_at = std::nullopt;
    bool has_news = false;
    Time published_at = {};

    [[nodiscard]] const Code& code() const { return tournament.code(); }
    [[nodiscard]] protocol::Standings standings() const;
    [[nodiscard]] protocol::Feed feed() const;
    [[nodiscard]] protocol::Progress progress(const protocol::EventSummary& summary,
                                              const protocol::Standing& row) const;
    [[nodiscard]] const Match* match_of(int entrant) const;
    [[nodiscard]] bool is_attended() const { return !attendance.present().empty() || !watchers.empty(); }
};

}  // namespace nim::server
