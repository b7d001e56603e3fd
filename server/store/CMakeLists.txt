find_package(SQLite3 3.37 REQUIRED)

nim_part(nim_store
    data_folder.cpp
    event_rows.cpp
    format.cpp
    move_log.cpp
    packing.cpp
    retention.cpp
    room_rows.cpp
    sqlite.cpp
    sqlite_store.cpp)
target_link_libraries(nim_store PUBLIC nim_engine PRIVATE SQLite::SQLite3)
