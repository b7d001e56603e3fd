set(CURSES_NEED_NCURSES ON)
set(CURSES_NEED_WIDE ON)
find_package(Curses REQUIRED)

nim_part(nim_client_model
    model/answer.cpp
    model/entrant_scene.cpp
    model/entry_scene.cpp
    model/event_wording.cpp
    model/exporter.cpp
    model/host_scene.cpp
    model/link_watch.cpp
    model/lobby_scene.cpp
    model/model.cpp
    model/move_picker.cpp
    model/narration.cpp
    model/opening_scene.cpp
    model/replay.cpp
    model/review_scene.cpp
    model/room_scene.cpp
    model/scene.cpp
    model/setup_scene.cpp
    model/turn_taker.cpp
    model/wishes.cpp)
target_link_libraries(nim_client_model PUBLIC nim::protocol PRIVATE fmt::fmt)

nim_part(nim_client_net net/remote_link.cpp)
target_link_libraries(nim_client_net PUBLIC nim::protocol PRIVATE nim_asio fmt::fmt)

nim_part(nim_client_local local/local_link.cpp)
target_link_libraries(nim_client_local PUBLIC nim_engine)

nim_part(nim_client_ui
    ui/board_text.cpp
    ui/cells.cpp
    ui/full_console.cpp
    ui/layout.cpp
    ui/plain_console.cpp
    ui/terminal.cpp)
target_include_directories(nim_client_ui SYSTEM PRIVATE ${CURSES_INCLUDE_DIRS})
target_compile_definitions(nim_client_ui PRIVATE NCURSES_NOMACROS NCURSES_WIDECHAR=1)
target_link_libraries(nim_client_ui PUBLIC nim::protocol PRIVATE ${CURSES_LIBRARIES} fmt::fmt)

nim_part(nim_client_app
    app/input_watch.cpp
    app/options.cpp
    app/play.cpp
    app/seat_files.cpp)
target_link_libraries(nim_client_app
    PUBLIC nim_client_model nim_client_net nim_client_local nim_client_ui
    PRIVATE nim_asio CLI11::CLI11 fmt::fmt)

add_executable(nim-client app/main.cpp)
target_link_libraries(nim-client PRIVATE nim_client_app)
nim_defaults(nim-client)
