#pragma once

#include <map>

#include "server/engine/types.hpp"

namespace nim::server {

/// Which of an event's entrants are there, and how long the others have been away.
///
/// Time counts only while the event is awake: not paused, with an entrant connected, and not hushed. It is
/// hushed when clients that promised to ping have all gone quiet, which shows a dead classroom network a
/// minute before TCP does.
class Attendance {
public:
    struct Visit {
        ConnectionId connection;
        /// Each match's `joined` repeats it.
        std::string token;
        bool wants_progress = false;
        /// How soon it has promised to ping again.
        std::optional<Millis> pings_every = std::nullopt;
    };

    /// Everyone is away, from now.
    explicit Attendance(Millis hold) : hold_{hold} {}

    void arrive(int entrant, Visit visit, Time now);
    void depart(int entrant, Time now);
    /// Gives everyone who is away the whole hold time again.
    void forgive(Time now);
    /// True if `refresh` is now needed.
    [[nodiscard]] bool heard(int entrant, std::optional<Millis> pings_every, Time now);
    void refresh(bool is_paused, Time now);

    [[nodiscard]] const Visit* visit_of(int entrant) const;
    [[nodiscard]] const std::map<int, Visit>& visits() const { return visits_; }
    [[nodiscard]] bool is_awake() const { return is_awake_; }
    [[nodiscard]] bool is_long_gone(int entrant, Time now) const;
    /// When an entrant who is away will be long gone.
    [[nodiscard]] std::optional<Time> gone_at(int entrant, Time now) const;
    /// When a hush may begin or end.
    [[nodiscard]] std::optional<Time> deadline(Time now) const;

private:
    [[nodiscard]] Millis awake_time(Time now) const {
        return awake_before_ + (is_awake_ ? now - awake_since_ : Millis{});
    }
    [[nodiscard]] Millis time_away(int entrant, Time now) const;
    [[nodiscard]] std::optional<Time> hush_begins() const;

    Millis hold_;
    std::map<int, Visit> visits_;
    /// In awake time. An entrant who is in neither map left at `all_left_at_`.
    std::map<int, Millis> left_at_;
    Millis all_left_at_{};
    bool is_awake_ = false;
    bool is_hushed_ = false;
    Millis awake_before_{};
    Time awake_since_;
    Time last_heard_;
};

}  // namespace nim::server
