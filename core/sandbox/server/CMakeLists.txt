add_executable(systole-sandbox main.cpp Command.cpp FileView.cpp OverlayMount.cpp ../MessageSocket.cpp
                               ../ServerProtocol.cpp)
target_include_directories(systole-sandbox PRIVATE ${PROJECT_SOURCE_DIR})
