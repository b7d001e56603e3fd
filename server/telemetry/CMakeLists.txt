find_package(spdlog CONFIG REQUIRED)
# Its CMake package would also demand curl and civetweb, which only the parts that we don't use need.
pkg_check_modules(prometheus REQUIRED IMPORTED_TARGET prometheus-cpp-core)

nim_part(nim_telemetry log.cpp metrics.cpp)
target_link_libraries(nim_telemetry PUBLIC nim::protocol PRIVATE spdlog::spdlog fmt::fmt PkgConfig::prometheus)
