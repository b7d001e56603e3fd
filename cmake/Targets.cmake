# What every target of ours has in common.

if(PROJECT_IS_TOP_LEVEL AND NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
    set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
endif()
set(CMAKE_CXX_EXTENSIONS OFF)
# A unity build compiles each target as one file, so that Asio's headers are read once for each.
set(CMAKE_UNITY_BUILD_BATCH_SIZE 0)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)

option(NIM_USE_CCACHE "Compile through ccache, if it is installed" OFF)
if(NIM_USE_CCACHE AND NOT CMAKE_CXX_COMPILER_LAUNCHER)
    find_program(ccache_program ccache)
    if(ccache_program)
        # Paths are hashed relative to the checkout, so that a clone in another folder hits the cache.
        set(CMAKE_CXX_COMPILER_LAUNCHER env CCACHE_BASEDIR=${PROJECT_SOURCE_DIR} CCACHE_NOHASHDIR=1 ${ccache_program})
    endif()
endif()
if(NIM_USE_CCACHE AND CMAKE_UNITY_BUILD)
    # A unity file includes its sources by absolute path, which __FILE__ would carry into the hash.
    add_compile_options(-fmacro-prefix-map=${PROJECT_SOURCE_DIR}/=)
endif()

option(NIM_USE_MOLD "Link with mold, if it is installed" OFF)
if(NIM_USE_MOLD)
    find_program(mold_program mold)
    if(mold_program)
        add_link_options(-fuse-ld=mold)
    endif()
endif()

function(nim_defaults target)
    target_compile_features(${target} PUBLIC cxx_std_20)
    target_compile_definitions(${target} PRIVATE NIM_VERSION="${PROJECT_VERSION}")
    target_compile_options(${target} PRIVATE
        -Wall -Wextra -Wpedantic -Wshadow -Wconversion -Wnon-virtual-dtor
        # Designated initialisers leave fields out on purpose.
        -Wno-missing-field-initializers
        # g++ 12 reports these falsely inside std::string and std::optional when it optimises.
        $<$<CXX_COMPILER_ID:GNU>:-Wno-restrict -Wno-maybe-uninitialized>)
endfunction()

# A part of the programs. Its headers are included by their path from the project's root.
function(nim_part target)
    add_library(${target} STATIC ${ARGN})
    target_include_directories(${target} PUBLIC ${PROJECT_SOURCE_DIR})
    nim_defaults(${target})
endfunction()
