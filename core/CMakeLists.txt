# A folder includes only from the folders before it; LayersTest reads this line.
set(layers base platform conversation git changes protocol settings auth transcript model sandbox workspace checkpoints shell permissions network process terminal extensions hooks mcp web calls tools draft trial context loop assist memory store commands agents review team jobs doctor session rpc serve remote)

add_library(systole_core STATIC)
systole_add_folders(systole_core ${layers})
systole_add_resources(systole_core models.json read-only-commands.json prompts/* scripts/* tools/*)

target_include_directories(systole_core PUBLIC ${PROJECT_SOURCE_DIR})
set_source_files_properties(base/Resources.cpp PROPERTIES COMPILE_DEFINITIONS SYSTOLE_VERSION="${PROJECT_VERSION}")
file(RELATIVE_PATH helpers /${CMAKE_INSTALL_BINDIR} /${SYSTOLE_HELPER_DIR})
set_source_files_properties(platform/Spawn.cpp PROPERTIES COMPILE_DEFINITIONS SYSTOLE_HELPERS="${helpers}")
target_link_libraries(systole_core
    PUBLIC Qt6::Concurrent Qt6::Gui Qt6::Network
    PRIVATE Qt6Keychain::Qt6Keychain PkgConfig::Crypto PkgConfig::Git2 PkgConfig::Seccomp PkgConfig::Toml PkgConfig::Xml
            PkgConfig::Yaml)
target_precompile_headers(systole_core PRIVATE <QtCore> <expected> <stop_token> <variant>)
