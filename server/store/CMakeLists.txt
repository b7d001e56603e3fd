find_package(SQLite3 3.37 REQUIRED)

nim_part(nim_store
    checks.cpp
    packing.cpp
    sqlite/assignment_rows.cpp
    sqlite/backup.cpp
    sqlite/data_folder.cpp
    sqlite/database.cpp
    sqlite/database_file.cpp
    sqlite/format.cpp
    sqlite/move_log.cpp
    sqlite/old_move_log.cpp
    sqlite/remover.cpp
    sqlite/room_rows.cpp
    sqlite/sqlite_store.cpp
    sqlite/tidier.cpp
    sqlite/tournament_rows.cpp)
target_link_libraries(nim_store PUBLIC nim_engine PRIVATE Boost::headers SQLite::SQLite3)
