find_package(Qt6 REQUIRED COMPONENTS Test)

add_library(systole_test_support STATIC)
systole_add_folders(systole_test_support support)
target_sources(systole_test_support PRIVATE fuzz/FileParsers.cpp fuzz/Parsers.cpp)
target_link_libraries(systole_test_support PUBLIC systole_app systole_emulator Qt6::Test PRIVATE PkgConfig::Seccomp)

add_executable(scripted_mcp mcp/ScriptedServer.cpp)
target_link_libraries(scripted_mcp PRIVATE systole_test_support)
add_executable(conformance_client mcp/ConformanceClient.cpp)
target_link_libraries(conformance_client PRIVATE systole_test_support)

# Few executables keep the build quick. Each file holds the test class of its own name, and is one ctest test.
function(systole_add_tests target)
    list(TRANSFORM ARGN APPEND /*.cpp)
    file(GLOB_RECURSE files CONFIGURE_DEPENDS ${ARGN})
    add_executable(${target} ${files})
    set_target_properties(${target} PROPERTIES UNITY_BUILD_MODE GROUP)
    foreach(file IN LISTS files)
        cmake_path(GET file PARENT_PATH folder)
        cmake_path(GET folder FILENAME group)
        set_source_files_properties(${file} PROPERTIES UNITY_GROUP ${group})
    endforeach()
    target_link_libraries(${target} PRIVATE systole_test_support)
    add_dependencies(${target} systole scripted_mcp)
    list(FILTER files INCLUDE REGEX "Test\\.cpp$")
    foreach(file IN LISTS files)
        get_filename_component(name ${file} NAME_WE)
        add_test(NAME ${name} COMMAND ${target} ${name})
        set_tests_properties(${name} PROPERTIES LABELS ${target})
    endforeach()
endfunction()

systole_add_tests(core_tests core app)
systole_add_tests(ui_tests ui)
target_link_libraries(ui_tests PRIVATE systole_ui)
target_compile_definitions(systole_test_support PUBLIC SYSTOLE_SOURCE_DIR="${PROJECT_SOURCE_DIR}")

add_library(thread_sanitizer_support OBJECT EXCLUDE_FROM_ALL sanitizer/Children.cpp sanitizer/HandOvers.cpp)
target_link_libraries(thread_sanitizer_support PRIVATE Qt6::Core)
# Children.cpp replaces clone(), so it must not see the declaration that Qt's headers bring in.
set_target_properties(thread_sanitizer_support PROPERTIES UNITY_BUILD OFF)
if(CMAKE_CXX_FLAGS_DEBUG MATCHES "sanitize=thread")
    target_link_libraries(core_tests PRIVATE thread_sanitizer_support)
    target_link_libraries(systole PRIVATE thread_sanitizer_support)
endif()

# It needs the preset "sanitize".
add_executable(fuzzer EXCLUDE_FROM_ALL fuzz/Fuzzer.cpp)
target_link_libraries(fuzzer PRIVATE systole_test_support)
if(CMAKE_CXX_COMPILER_ID STREQUAL Clang)
    target_link_options(fuzzer PRIVATE -fsanitize=fuzzer)
endif()

add_executable(checkpoint_bench bench/CheckpointBench.cpp)
target_link_libraries(checkpoint_bench PRIVATE systole_test_support)
add_executable(turn_bench EXCLUDE_FROM_ALL bench/TurnBench.cpp)
target_link_libraries(turn_bench PRIVATE systole_test_support)
add_dependencies(turn_bench systole)

add_executable(team_bench EXCLUDE_FROM_ALL bench/TeamBench.cpp)
target_link_libraries(team_bench PRIVATE systole_test_support)
add_dependencies(team_bench systole)

add_executable(window_baseline EXCLUDE_FROM_ALL bench/window/Baseline.cpp)
target_link_libraries(window_baseline PRIVATE Qt6::Widgets)
add_library(paintprobe MODULE EXCLUDE_FROM_ALL bench/window/PaintProbe.cpp)
set_target_properties(paintprobe PROPERTIES LIBRARY_OUTPUT_DIRECTORY ${CMAKE_RUNTIME_OUTPUT_DIRECTORY}/generic)
target_link_libraries(paintprobe PRIVATE Qt6::Widgets)
add_executable(window_bench EXCLUDE_FROM_ALL ui/WindowFixture.cpp bench/window/Frames.cpp bench/window/LargeProject.cpp
               bench/window/Launches.cpp bench/window/LongSession.cpp bench/window/TimedApplication.cpp
               bench/window/Remote.cpp bench/window/main.cpp)
target_link_libraries(window_bench PRIVATE systole_test_support systole_ui)
add_dependencies(window_bench systole window_baseline paintprobe)

target_precompile_headers(systole_test_support PRIVATE <QtCore> <QTest> <expected> <stop_token> <variant>)
target_precompile_headers(core_tests PRIVATE <QtCore> <QTest> <expected> <stop_token> <variant>)
target_precompile_headers(ui_tests PRIVATE <QtWidgets> <QTest> <expected> <stop_token> <variant>)
