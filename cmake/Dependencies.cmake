# The libraries that both programs use. scripts/setup installs them on Debian.

find_package(Boost 1.81 CONFIG REQUIRED)
find_package(CLI11 CONFIG REQUIRED)
find_package(fmt CONFIG REQUIRED)
find_package(Threads REQUIRED)

add_library(nim_asio INTERFACE)
target_link_libraries(nim_asio INTERFACE Boost::headers Threads::Threads)
target_compile_definitions(nim_asio INTERFACE BOOST_ASIO_NO_DEPRECATED BOOST_ASIO_SEPARATE_COMPILATION)

# Asio's non-template half is compiled once here rather than in every file that includes it.
file(CONFIGURE OUTPUT asio_source.cpp CONTENT "#include <boost/asio/impl/src.hpp>\n")
add_library(nim_asio_source STATIC ${CMAKE_CURRENT_BINARY_DIR}/asio_source.cpp)
target_compile_features(nim_asio_source PUBLIC cxx_std_20)
target_link_libraries(nim_asio_source PUBLIC nim_asio)
