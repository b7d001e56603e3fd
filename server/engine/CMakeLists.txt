find_path(utf8proc_headers utf8proc.h REQUIRED)
find_library(utf8proc_library utf8proc REQUIRED)

nim_part(nim_engine
    call.cpp
    dispatch.cpp
    engine.cpp
    inline_loop.cpp
    job_results.cpp
    jobs.cpp
    names.cpp
    secrets.cpp
    sessions.cpp
    world.cpp
    requests/analysis.cpp
    requests/game.cpp
    requests/lobby.cpp
    requests/offers.cpp
    requests/session.cpp
    rooms/computer_player.cpp
    rooms/game_clock.cpp
    rooms/lobby.cpp
    rooms/room.cpp
    rooms/room_offers.cpp
    rooms/room_updates.cpp
    scheduling/deadlines.cpp
    scheduling/guess_guard.cpp
    scheduling/solver_queue.cpp
    scheduling/stall_clock.cpp
    scheduling/task_size.cpp
    storage/code_pool.cpp
    storage/commit_gate.cpp
    storage/loader.cpp
    storage/memory_store.cpp
    storage/records.cpp
    storage/store.cpp
    tournament/attendance.cpp
    tournament/entrant_requests.cpp
    tournament/feed.cpp
    tournament/game_export.cpp
    tournament/hooks.cpp
    tournament/host_requests.cpp
    tournament/live_tournament.cpp
    tournament/look_ahead.cpp
    tournament/matches.cpp
    tournament/mistakes.cpp
    tournament/pairing.cpp
    tournament/removed_names.cpp
    tournament/result_requests.cpp
    tournament/rounds.cpp
    tournament/tournament.cpp)
target_link_libraries(nim_engine PUBLIC nim::protocol PRIVATE Boost::headers ${utf8proc_library})
target_include_directories(nim_engine SYSTEM PRIVATE ${utf8proc_headers})
