#include "server/store/sqlite/move_log.hpp"

#include "server/store/packing.hpp"
#include "server/store/sqlite/room_rows.hpp"

namespace nim::server {
namespace {

/// Bounds the work at start-up, and the memory that the log takes.
constexpr std::size_t fold_at_moves = 250'000;
constexpr Millis fold_at_age = std::chrono::hours{1};
/// Every player's next move waits for a step, so it is kept to a millisecond or two.
constexpr std::size_t rooms_per_step = 25;
constexpr int log_rows_per_step = 500;

}  // namespace

MoveLog::MoveLog(Database& database) : database_{database} {
    for (Query rows = database_.query("SELECT moves FROM move_log ORDER BY id"); rows.step();)
        for (const MoveRecord& move : unpack_log(rows.read_blob())) recent_[move.room].push_back(move);
    start_folding();
}

void MoveLog::append(std::span<const Record> records) {
    Blob moves;
    for (const Record& record : records)
        if (const auto* move = std::get_if<MoveRecord>(&record)) server::append(*move, moves);
    if (!moves.empty()) database_.run("INSERT INTO move_log (moves) VALUES (?)", moves);
}

void MoveLog::remember(std::span<const Record> records) {
    for (const Record& record : records) {
        if (const auto* move = std::get_if<MoveRecord>(&record)) {
            recent_[move->room].push_back(*move);
            ++recent_moves_;
        } else if (const auto* room = std::get_if<RoomRecord>(&record)) {
            for (MovesByRoom* moves : {&recent_, &folding_})
                if (const auto found = moves->find(room->code); found != moves->end())
                    found->second = std::vector<MoveRecord>{};
        }
    }
}

void MoveLog::bring_up_to_date(RoomRecord& room) const {
    for (const MovesByRoom* moves : {&folding_, &recent_})
        if (const auto found = moves->find(room.code); found != moves->end())
            for (const MoveRecord& move : found->second) apply(move, room);
}

bool MoveLog::fold_some(WallTime now) {
    if (folding_.empty() && (recent_moves_ >= fold_at_moves || now >= last_fold_ + fold_at_age)) {
        start_folding();
        last_fold_ = now;
    }
    return !folding_.empty() && fold_step();
}

void MoveLog::start_folding() {
    folding_up_to_ = database_.number("SELECT max(id) FROM move_log");
    folding_ = std::exchange(recent_, {});
    recent_moves_ = 0;
    for (const auto& [code, moves] : folding_)
        if (!moves.empty()) unfolded_.push_back(code);
}

bool MoveLog::fold_step() {
    const std::size_t count = std::min(rooms_per_step, unfolded_.size());
    Transaction transaction{database_};
    for (const Code& code : std::span{unfolded_}.last(count)) {
        auto room = read_room(database_, code);
        if (!room) continue;
        bring_up_to_date(*room);
        write_room(database_, *room);
    }
    // Once the table is empty its ids start again, so the step that removes the last old row must end the
    // folding.
    if (count == 0)
        database_.run(
            "DELETE FROM move_log WHERE id IN (SELECT id FROM move_log WHERE id <= ? ORDER BY id LIMIT ?)",
            folding_up_to_, log_rows_per_step);
    const bool has_old_rows =
        database_.number("SELECT count(*) FROM move_log WHERE id = ?", folding_up_to_) > 0;
    transaction.commit();
    unfolded_.resize(unfolded_.size() - count);
    if (!has_old_rows) folding_ = {};
    return has_old_rows;
}

}  // namespace nim::server
