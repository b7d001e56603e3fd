add_library(nim_common STATIC
    src/computer.cpp
    src/game.cpp
    src/lesson/binary.cpp
    src/lesson/fibonacci.cpp
    src/lesson/lesson.cpp
    src/lesson/safe_positions.cpp
    src/named_games.cpp
    src/nim.cpp
    src/position.cpp
    src/random.cpp
    src/rules.cpp
    src/solver/formulas.cpp
    src/solver/search.cpp
    src/solver/solver.cpp
    src/wording.cpp)
add_library(nim::common ALIAS nim_common)
target_include_directories(nim_common PUBLIC $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include>)
nim_defaults(nim_common)

if(PROJECT_IS_TOP_LEVEL)
    add_executable(nim_game examples/nim_game.cpp)
    target_link_libraries(nim_game PRIVATE nim::common)
    nim_defaults(nim_game)
endif()
