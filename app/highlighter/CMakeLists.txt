# Debian 12 and Ubuntu 24.04 have KSyntaxHighlighting for Qt 5 only. Qt 5's versionless names must not
# shadow those of Qt 6, which the rest of the project finds later.
find_package(KF6SyntaxHighlighting QUIET)
if(KF6SyntaxHighlighting_FOUND)
    set(highlighting KF6::SyntaxHighlighting)
else()
    set(QT_NO_CREATE_VERSIONLESS_TARGETS ON)
    set(QT_NO_CREATE_VERSIONLESS_FUNCTIONS ON)
    find_package(KF5SyntaxHighlighting REQUIRED)
    set(highlighting KF5::SyntaxHighlighting)
endif()

add_executable(systole-highlighter main.cpp)
target_include_directories(systole-highlighter PRIVATE ${PROJECT_SOURCE_DIR})
target_link_libraries(systole-highlighter PRIVATE ${highlighting})
