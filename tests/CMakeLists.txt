find_package(Qt6 REQUIRED COMPONENTS Test)

add_library(systole_test_support STATIC)
systole_add_folders(systole_test_support support)
target_link_libraries(systole_test_support PUBLIC systole_app Qt6::Test)

# Few executables keep the build quick. Each file holds the test class of its own name, and is one ctest test.
function(systole_add_tests target)
    list(TRANSFORM ARGN APPEND /*.cpp)
    file(GLOB_RECURSE files CONFIGURE_DEPENDS ${ARGN})
    add_executable(${target} ${files})
    target_link_libraries(${target} PRIVATE systole_test_support)
    add_dependencies(${target} systole)
    list(FILTER files INCLUDE REGEX "Test\\.cpp$")
    foreach(file IN LISTS files)
        get_filename_component(name ${file} NAME_WE)
        add_test(NAME ${name} COMMAND ${target} ${name})
    endforeach()
endfunction()

systole_add_tests(core_tests core app)
systole_add_tests(ui_tests ui)
target_link_libraries(ui_tests PRIVATE systole_ui)

add_executable(checkpoint_bench bench/CheckpointBench.cpp)
target_link_libraries(checkpoint_bench PRIVATE systole_test_support)

target_precompile_headers(systole_test_support PRIVATE <QtCore> <QTest> <expected> <stop_token> <variant>)
target_precompile_headers(core_tests PRIVATE <QtCore> <QTest> <expected> <stop_token> <variant>)
target_precompile_headers(ui_tests PRIVATE <QtWidgets> <QTest> <expected> <stop_token> <variant>)
