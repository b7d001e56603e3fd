#pragma once

#include <unordered_set>

#include "server/store/sql/move_log.hpp"
#include "server/store/sql/room_rows.hpp"
#include "server/store/sql/tournament_rows.hpp"

namespace nim::server {

/// Which rows of one kind may go. They are taken oldest first.
struct Selection {
    WallTime before = WallTime::max();
    /// So many of the newest stay.
    int spared = 0;
};

/// Deletes up to `most` of an event's entrants, students and results, and returns how many went.
int remove_rows_of_event(Database& database, std::string_view event, int most);

/// Deletes rows, a step's worth at a time, and never a room or event that the engine is using. Each
/// function returns how many rows went.
///
/// An event is a tournament or an assignment. Its own row goes first. Its entrants, results and rooms are
/// then orphans, which nothing finds and which keep its code taken until they have gone too.
class Remover {
public:
    Remover(Database& database, const MoveLog& log, int rows_per_step)
        : database_{database}, log_{log}, rows_per_step_{rows_per_step} {}

    void note(const InUse& use);

    int remove_games(WallTime before);
    int remove_unplayed_games();
    int remove_rooms(RoomPhase phase, const Selection& selection);
    int remove_events(EventPhase phase, const Selection& selection);
    /// Those that are known.
    int remove_orphans();

    /// Looks through a few more events' rows for orphans that a crash or damage has left. False at the
    /// end, after which it begins again.
    bool find_orphans();

private:
    [[nodiscard]] bool is_in_use(std::string_view code) const;
    /// `count` is a query for how many of the phase are idle, up to a bound.
    [[nodiscard]] int most_to_remove(const char* count, int phase, const Selection& selection);
    /// Enough rows to find `most` among them that may go.
    [[nodiscard]] std::int64_t rows_to_read(int most) const;
    int remove_parts(const std::string& event, int most);

    Database& database_;
    const MoveLog& log_;
    int rows_per_step_;
    std::unordered_set<Code> in_use_;
    /// Text rather than `Code`, since a damaged code must go too.
    std::vector<std::string> orphaned_;
    std::string searched_up_to_;
};

}  // namespace nim::server
