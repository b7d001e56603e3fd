// Who makes the load. Everyone takes one stone at a time, which makes games as long as they can be.
#pragma once

#include <array>

#include "crowd.hpp"

namespace nim::bench {

struct Habits {
    /// How long a player thinks.
    Clock::duration pause{};
    /// After each game one player leaves, the other just drops, and two new ones take their place.
    bool is_fleeting = false;
    /// Games differ in length, so that they do not all end in the same second.
    bool is_uneven = false;
};

struct Tally {
    std::size_t created_rooms = 0;
    std::size_t seated_rooms = 0;
    std::size_t watchers = 0;
    std::size_t games = 0;
    /// From the mover's send until the opponent has the new state.
    std::vector<float> latencies_ms;
};

/// Two players in a room whose games start at 25,25,25, or with an uneven last pile of 1 to 50.
class Pair {
public:
    Pair(Crowd& crowd, const Habits& habits, Tally& tally);

    /// Until this is called they only sit.
    void begin();
    void add_watcher();

private:
    struct Player {
        Link* link = nullptr;
        /// With `ply`, the newest state acted on: a state can arrive twice.
        int game = 0;
        int ply = -1;
    };

    void arrive();
    void hear(int seat, const std::string& message);
    void follow(int seat, const std::string& state);
    void move(const Player& player);
    void make_way();

    Crowd& crowd_;
    Habits habits_;
    Tally& tally_;
    std::array<Player, 2> players_;
    std::string code_;
    bool has_begun_ = false;
    Clock::time_point move_sent_;
};

struct RoundRobin {
    Clock::duration time;
    std::size_t games = 0;
    std::size_t moves = 0;
};

/// Hosts one with the default rules, and plays all its matches. The time runs from `start` to the last
/// standings.
[[nodiscard]] RoundRobin play_round_robin(Crowd& crowd, std::size_t entrants);

}  // namespace nim::bench
