# Designated initialisers leave fields out on purpose.
add_compile_options(-Wall -Wextra -Wpedantic -Wnon-virtual-dtor -Woverloaded-virtual -Wimplicit-fallthrough
                    -Wno-missing-field-initializers)
# When it optimises, GCC 12 reports the inactive members of a std::variant.
add_compile_options($<$<AND:$<CXX_COMPILER_ID:GNU>,$<NOT:$<CONFIG:Debug>>>:-Wno-maybe-uninitialized>)

# -O3 takes much longer to compile, and the benchmarks are no quicker with it.
string(REPLACE -O3 -O2 CMAKE_CXX_FLAGS_RELEASE "${CMAKE_CXX_FLAGS_RELEASE}")

# In a unit as large as a folder, GCC spends a fifth of its time collecting garbage unless it may use 512 MiB.
if(CMAKE_UNITY_BUILD)
    add_compile_options($<$<CXX_COMPILER_ID:GNU>:--param=ggc-min-heapsize=524288>)
endif()

# Qt 6.4 runs a child's set-up on a stack of 4 KiB, and looking a symbol up there takes most of that.
add_link_options(LINKER:-z,now)

find_program(CCACHE ccache)
if(CCACHE)
    # These settings let ccache work with precompiled headers.
    set(CMAKE_CXX_COMPILER_LAUNCHER
        ${CMAKE_COMMAND} -E env CCACHE_SLOPPINESS=pch_defines,time_macros,include_file_mtime,include_file_ctime
        ${CCACHE})
endif()

find_program(MOLD mold)
if(MOLD)
    add_link_options($<$<CONFIG:Debug>:-fuse-ld=mold>)
endif()

# Embeds the files under resources/ that match the patterns, as :/folder/name.
function(systole_add_resources target)
    set(base ${PROJECT_SOURCE_DIR}/resources)
    list(TRANSFORM ARGN PREPEND ${base}/)
    file(GLOB files CONFIGURE_DEPENDS ${ARGN})
    qt_add_resources(${target} ${target}_resources PREFIX / BASE ${base} FILES ${files})
endfunction()

# Lists the target's sources: every .cpp and .h in the folders named. Each folder is compiled as one unit, which
# spares parsing Qt's headers for each file, so a name that is local to a file must be unique in its folder.
function(systole_add_folders target)
    set_target_properties(${target} PROPERTIES UNITY_BUILD_MODE GROUP)
    foreach(folder IN LISTS ARGN)
        file(GLOB files CONFIGURE_DEPENDS ${folder}/*.cpp ${folder}/*.h)
        target_sources(${target} PRIVATE ${files})
        string(MAKE_C_IDENTIFIER ${folder} group)
        set_source_files_properties(${files} PROPERTIES UNITY_GROUP ${group})
    endforeach()
endfunction()
