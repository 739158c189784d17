add_library(systole_emulator STATIC Cells.cpp Emulator.cpp OutputFilter.cpp)
set_target_properties(systole_emulator PROPERTIES AUTOMOC OFF)
target_include_directories(systole_emulator PUBLIC ${PROJECT_SOURCE_DIR})
target_link_libraries(systole_emulator PUBLIC Qt6::Core PkgConfig::Vterm)

add_executable(systole-terminal main.cpp)
target_link_libraries(systole-terminal PRIVATE systole_emulator)
