add_executable(systole-sandbox main.cpp Command.cpp FileView.cpp Namespaces.cpp OverlayMount.cpp
                               ../MessageSocket.cpp ../ServerProtocol.cpp)
target_include_directories(systole-sandbox PRIVATE ${PROJECT_SOURCE_DIR})

# The script finds the program beside itself, in the build folder as in an installation.
configure_file(${PROJECT_SOURCE_DIR}/packaging/systole-apparmor ${CMAKE_RUNTIME_OUTPUT_DIRECTORY}/systole-apparmor
               COPYONLY)
