add_library(systole_ui STATIC)
systole_add_folders(systole_ui theme widgets highlight chat textview panel composer diff review approvals changes activity team jobs sessions
                    settings remote desktop window)
systole_add_resources(systole_ui icons/*)

file(GLOB translations CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/translations/*.ts)
set_source_files_properties(${translations} PROPERTIES OUTPUT_LOCATION ${CMAKE_CURRENT_BINARY_DIR})
qt_add_translation(compiled ${translations} OPTIONS -silent)
qt_add_resources(systole_ui translations PREFIX /translations BASE ${CMAKE_CURRENT_BINARY_DIR} FILES ${compiled})

target_link_libraries(systole_ui
    PUBLIC systole_core Qt6::DBus Qt6::Widgets
    PRIVATE Qt6::Svg cmark-gfm-extensions PkgConfig::Cmark)
target_precompile_headers(systole_ui PRIVATE <QtWidgets> <expected> <stop_token> <variant>)
