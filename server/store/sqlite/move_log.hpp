#pragma once

#include "server/engine/storage/records.hpp"
#include "server/store/sqlite/database.hpp"

namespace nim::server {

/// The moves that are not yet in their rooms' rows.
///
/// All the moves of a commit are appended as one row, which touches one page however many rooms they come
/// from. Most games end, and so rewrite their room, before the log needs folding into the rooms.
class MoveLog {
public:
    /// Reads what an earlier run left.
    explicit MoveLog(Database& database);

    /// Inside the commit's transaction.
    void append(std::span<const Record> records);
    /// Once that transaction has succeeded.
    void remember(std::span<const Record> records);

    void bring_up_to_date(RoomRecord& room) const;
    /// Such a code must not go to a new room, which would be given the old room's moves.
    [[nodiscard]] bool mentions(const Code& code) const {
        return recent_.contains(code) || folding_.contains(code);
    }

    /// One small step, if the log is long or old. True if there is more to do.
    bool fold_some(WallTime now);

private:
    using MovesByRoom = std::unordered_map<Code, std::vector<MoveRecord>>;

    void start_folding();
    bool fold_step();

    Database& database_;
    MovesByRoom recent_;
    std::size_t recent_moves_ = 0;
    WallTime last_fold_;
    /// What the rows up to `folding_up_to_` hold, and the rooms among them that are still to be written.
    MovesByRoom folding_;
    std::vector<Code> unfolded_;
    std::int64_t folding_up_to_ = 0;
};

}  // namespace nim::server
