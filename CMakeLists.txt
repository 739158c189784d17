cmake_minimum_required(VERSION 3.25)
project(Systole VERSION 0.5.0 LANGUAGES CXX)

option(BUILD_TESTING "Build the tests" ON)
option(CMAKE_UNITY_BUILD "Compile each folder as one unit" ON)

set(CMAKE_CXX_STANDARD 23)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)

include(cmake/Toolchain.cmake)
include(GNUInstallDirs)
set(SYSTOLE_HELPER_DIR ${CMAKE_INSTALL_LIBEXECDIR}/systole)

# Before Qt 6 is found, since one helper may have to use Qt 5, and the other uses no Qt.
add_subdirectory(app/highlighter)
add_subdirectory(core/sandbox/server)

find_package(Qt6 6.4 REQUIRED COMPONENTS Concurrent DBus Gui LinguistTools Network Svg Widgets)
find_package(Qt6Keychain REQUIRED)
find_package(PkgConfig REQUIRED)
pkg_check_modules(Crypto REQUIRED IMPORTED_TARGET libcrypto>=3)
pkg_check_modules(Git2 REQUIRED IMPORTED_TARGET libgit2)
pkg_check_modules(Seccomp REQUIRED IMPORTED_TARGET libseccomp)
pkg_check_modules(Toml REQUIRED IMPORTED_TARGET tomlplusplus)
pkg_check_modules(Vterm REQUIRED IMPORTED_TARGET vterm)
pkg_check_modules(Xml REQUIRED IMPORTED_TARGET libxml-2.0)
pkg_check_modules(Yaml REQUIRED IMPORTED_TARGET yaml-cpp)
pkg_check_modules(Cmark REQUIRED IMPORTED_TARGET libcmark-gfm)

set(CMAKE_AUTOMOC ON)
set(CMAKE_AUTOGEN_ORIGIN_DEPENDS OFF)
add_compile_definitions(QT_NO_CAST_FROM_ASCII QT_NO_CAST_TO_ASCII QT_NO_URL_CAST_FROM_STRING QT_NO_FOREACH
                        QT_DISABLE_DEPRECATED_BEFORE=0x060400)

add_subdirectory(core)
add_subdirectory(ui)
add_subdirectory(app)
include(cmake/Install.cmake)

if(BUILD_TESTING)
    enable_testing()
    add_subdirectory(tests)
endif()
