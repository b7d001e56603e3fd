// A room's states, put into words.
#pragma once

#include <nim/protocol/replies.hpp>

#include "client/model/view.hpp"

namespace nim::client {

/// Which seats the person at this console plays.
struct Perspective {
    /// Empty for a watcher.
    std::optional<Seat> seat;
    /// Two players share the keyboard.
    bool plays_both = false;
    /// How many an assignment has. 0 in any other room.
    int positions = 0;

    [[nodiscard]] bool plays(std::optional<Seat> which) const {
        return which && (plays_both || seat == which);
    }
    [[nodiscard]] bool is_only(Seat which) const { return !plays_both && seat == which; }
};

/// Tells two players of one name apart.
[[nodiscard]] std::string name_at(const PerSeat<std::string>& names, Seat seat);
[[nodiscard]] std::string name_at(const protocol::State& state, Seat seat);
/// Such as "3 from pile 2".
[[nodiscard]] std::string what_was_taken(const Move& move, std::size_t piles);
[[nodiscard]] std::string clock_text(Millis time);
[[nodiscard]] std::string verdict_of(const protocol::Result& result, const PerSeat<std::string>& names);
[[nodiscard]] Board board_of(const protocol::State& state);

/// The guest has left and another has joined, and the `waiting` state in between was not seen.
[[nodiscard]] bool is_redeal(const protocol::State& before, const protocol::State& state);

/// What has happened between two states. `before` is null on entering the room.
[[nodiscard]] std::vector<Notice> narrate(const protocol::State* before, const protocol::State& state,
                                          const Perspective& me);

/// Who proposes what, in full.
[[nodiscard]] std::string proposal_text(const protocol::State& state, const Perspective& me);

/// Fills in all but the question. `age` is how long ago the state came, and empty if it may be out of date.
void show_state(const protocol::State& state, std::optional<Millis> age, const Perspective& me, View& view);

}  // namespace nim::client
