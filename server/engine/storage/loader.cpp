// What a request may have to wait for: its room or tournament from the store, or a code that is not in use.
#include <algorithm>
#include <unordered_set>

#include "server/engine/tournament/handlers.hpp"

namespace nim::server {
namespace {

constexpr std::size_t spare_codes = 128;

struct Found {
    std::optional<RoomRecord> room;
    std::optional<StoredTournament> tournament;
};

void finish_load(World& world, const Code& code, const Found& found) {
    const Load load = std::move(world.loading.extract(code).mapped());
    const auto changes = world.effects.records.size();
    for (const ConnectionId connection : load.waiting) {
        // A room that has changed and left memory again is newer than what was found.
        if (!world.has_in_memory(code) && (load.is_stale || world.effects.records.size() != changes)) {
            resume_pending(world, connection);
            continue;
        }
        if (found.room && !world.has_in_memory(code)) world.rooms.try_emplace(code, *found.room);
        if (found.tournament && !world.has_in_memory(code)) load_tournament(world, *found.tournament);
        run_pending(world, connection);
    }
    if (const Room* room = world.find_room(code)) evict_if_empty(world, *room);
    if (LiveTournament* live = world.find_tournament(code)) evict_if_empty(world, *live);
}

void finish_code_search(World& world, const std::vector<Code>& codes) {
    world.is_finding_codes = false;
    world.free_codes = codes;
    for (const CodeWish& wish : std::exchange(world.wanting_codes, {})) wish(world, codes.empty());
}

}  // namespace

void load(World& world, const Code& code, ConnectionId connection) {
    const auto [entry, is_new] = world.loading.try_emplace(code);
    entry->second.waiting.push_back(connection);
    if (!is_new) return;
    world.effects.store_jobs.emplace_back([code](Store& store) -> Sequel {
        Found found{store.find_room(code), std::nullopt};
        if (!found.room) found.tournament = store.find_tournament(code);
        return [code, found = std::move(found)](World& later) { finish_load(later, code, found); };
    });
}

/// Asks the store which of some random codes are unused. A full store offers none.
void want_codes(World& world, std::size_t count, CodeWish go_on) {
    world.wanting_codes.push_back(std::move(go_on));
    if (std::exchange(world.is_finding_codes, true)) return;
    // A code that was taken during the search could be among those that the store calls unused.
    world.free_codes.clear();
    std::unordered_set<Code> drawn;
    while (drawn.size() < spare_codes + count)
        if (const Code code = Code::draw(world.random); !world.has_in_memory(code)) drawn.insert(code);
    world.effects.store_jobs.emplace_back(
        [drawn = std::vector<Code>{drawn.begin(), drawn.end()}](Store& store) -> Sequel {
            auto codes = store.is_full() ? std::vector<Code>{} : drawn;
            std::erase_if(codes, [&](const Code& code) { return store.is_taken(code); });
            return [codes](World& later) { finish_code_search(later, codes); };
        });
}

}  // namespace nim::server
