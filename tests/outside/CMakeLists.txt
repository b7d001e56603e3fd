# Somebody else's project, which uses the library either as installed or from a git URL.
cmake_minimum_required(VERSION 3.25)
project(outside LANGUAGES CXX)

if(NIM_URL)
    include(FetchContent)
    FetchContent_Declare(nim GIT_REPOSITORY ${NIM_URL} GIT_TAG ${NIM_TAG} GIT_CONFIG advice.detachedHead=false)
    FetchContent_MakeAvailable(nim)
else()
    find_package(nim 0.1 REQUIRED)
endif()

add_executable(nim_game ../../common/examples/nim_game.cpp)
target_link_libraries(nim_game PRIVATE nim::common)

add_executable(hello ../../protocol/examples/hello.cpp)
target_link_libraries(hello PRIVATE nim::protocol)
