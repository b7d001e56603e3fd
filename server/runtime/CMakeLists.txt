nim_part(nim_runtime
    hub.cpp
    store_thread.cpp)
target_link_libraries(nim_runtime PUBLIC nim_engine nim_telemetry nim_asio nim_net)
