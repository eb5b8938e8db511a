cmake_minimum_required(VERSION 3.22)
project(pendula VERSION 1.2.0 DESCRIPTION "Offline video renderer for pendulum scenes" LANGUAGES C CXX)

if(NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
endif()
option(BUILD_TESTING "Build the tests and the benchmark" ON)
option(PENDULA_WERROR "Treat compiler warnings as errors" OFF)
option(PENDULA_PYTHON "Add the target pendula_python, the Python package" OFF)
option(PENDULA_BRING_FONTS "Install the Latin Modern fonts with the program" OFF)
option(PENDULA_SIMULATION_ONLY "Build only the simulation and its tests of bits, as for another processor" OFF)

# See src/batches.cmake.
option(CMAKE_UNITY_BUILD "Compile several files at a time" ON)
option(PENDULA_MERGE_LAYERS "Compile the layers as two libraries of large batches, one of them unoptimised" OFF)

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
set(CMAKE_CXX_VISIBILITY_PRESET hidden)
# An installed program finds the libraries of a conda environment with no variable set.
set(CMAKE_INSTALL_RPATH_USE_LINK_PATH ON)

add_compile_options(-Wall -Wextra -Wpedantic -Wshadow -Wno-missing-field-initializers -fno-math-errno
                    $<$<BOOL:${PENDULA_WERROR}>:-Werror>)
# GCC takes the files of a unity build for headers, whose classes could be defined twice.
add_compile_options($<$<CXX_COMPILER_ID:GNU>:-Wno-subobject-linkage>)
if(CMAKE_SYSTEM_PROCESSOR MATCHES "aarch64")
  # It notes each place where GCC 9 would have passed a pair differently.
  add_compile_options($<$<CXX_COMPILER_ID:GNU>:-Wno-psabi>)
endif()
if(CMAKE_CXX_COMPILER_ID STREQUAL GNU AND CMAKE_CXX_COMPILER_VERSION VERSION_LESS 13)
  # At -O3 it sees an overlap in "text" + std::string that cannot happen.
  add_compile_options(-Wno-restrict)
endif()

# A fused multiply-add rounds once where the source rounds twice, and chaos makes that visible. GCC 12's
# vectoriser fuses rotations even with contraction off, so on x86 the instructions are withheld too.
add_compile_options(-ffp-contract=off)
if(CMAKE_SYSTEM_PROCESSOR MATCHES "x86_64|AMD64")
  set(PENDULA_X86 ON)
  add_compile_options(-mno-fma -mno-fma4 -mno-avx512f)
endif()

# Some libraries ask for it, and a precompiled header serves only files with the same options.
add_compile_options(-pthread)

# Cached segments are keyed by it.
add_link_options(LINKER:--build-id)

include(GNUInstallDirs)
include(src/batches.cmake)
pendula_note_public_names(${PROJECT_SOURCE_DIR}/src)
add_subdirectory(src)
if(NOT PENDULA_SIMULATION_ONLY)
  include(src/package.cmake)
endif()
if(BUILD_TESTING)
  enable_testing()
  add_subdirectory(tests)
endif()
