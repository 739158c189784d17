add_library(systole_app STATIC)
target_sources(systole_app PRIVATE CommandLine.cpp SystemBackend.cpp)
systole_add_folders(systole_app environment headless)
# It is small enough to be one unit, which is quicker than building a precompiled header for it.
set_target_properties(systole_app PROPERTIES UNITY_BUILD_MODE BATCH UNITY_BUILD_BATCH_SIZE 0)
target_link_libraries(systole_app PUBLIC systole_core PRIVATE systole_ui)

add_subdirectory(terminal)

add_executable(systole-askpass askpass/main.cpp)
target_include_directories(systole-askpass PRIVATE ${PROJECT_SOURCE_DIR})
target_link_libraries(systole-askpass PRIVATE Qt6::Network)

add_executable(systole main.cpp)
target_link_libraries(systole PRIVATE systole_app systole_ui PkgConfig::Crypto)
add_dependencies(systole systole-askpass systole-highlighter systole-sandbox systole-terminal)
