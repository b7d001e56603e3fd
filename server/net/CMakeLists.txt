pkg_check_modules(qrencode REQUIRED IMPORTED_TARGET libqrencode)

file(GLOB web_files CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/client/web/page/*)
add_custom_command(
    OUTPUT embedded_files.cpp
    COMMAND ${CMAKE_COMMAND} "-DFILES=${web_files}" -DOUTPUT=embedded_files.cpp -P ${PROJECT_SOURCE_DIR}/cmake/Embed.cmake
    DEPENDS ${web_files} ${PROJECT_SOURCE_DIR}/cmake/Embed.cmake
    VERBATIM)

nim_part(nim_net
    addresses.cpp
    certificate.cpp
    connection.cpp
    door.cpp
    game_site.cpp
    http.cpp
    hub.cpp
    line_connection.cpp
    listener.cpp
    outbox.cpp
    sniff.cpp
    store_thread.cpp
    stream.cpp
    url.cpp
    web_files.cpp
    ${CMAKE_CURRENT_BINARY_DIR}/embedded_files.cpp)
set_source_files_properties(${CMAKE_CURRENT_BINARY_DIR}/embedded_files.cpp PROPERTIES COMPILE_OPTIONS -Wno-overlength-strings)
target_link_libraries(nim_net PUBLIC nim_engine nim_report nim_asio PRIVATE fmt::fmt PkgConfig::qrencode)
