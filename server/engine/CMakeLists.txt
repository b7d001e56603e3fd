nim_part(nim_engine
    coaching.cpp
    deadlines.cpp
    dispatch.cpp
    engine.cpp
    game_clock.cpp
    guess_guard.cpp
    lobby.cpp
    memory_store.cpp
    playing.cpp
    records.cpp
    room.cpp
    seating.cpp
    secrets.cpp
    settling.cpp
    solver_queue.cpp
    world.cpp)
target_link_libraries(nim_engine PUBLIC nim::protocol)
