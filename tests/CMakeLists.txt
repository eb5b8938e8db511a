find_package(Catch2 REQUIRED)
find_package(fmt REQUIRED)
pendula_note_public_names(${CMAKE_CURRENT_SOURCE_DIR})

add_library(pendula_catch INTERFACE)
target_link_libraries(pendula_catch INTERFACE Catch2::Catch2WithMain)
target_include_directories(pendula_catch INTERFACE ${CMAKE_CURRENT_SOURCE_DIR})
target_compile_definitions(pendula_catch INTERFACE PENDULA_SOURCE_DIR="${PROJECT_SOURCE_DIR}")

# The tests' own code need not be fast, and Catch2's macros are slow to optimise.
function(pendula_test_program name)
  add_executable(${name} ${ARGN})
  target_compile_options(${name} PRIVATE -O0)
  pendula_precompile(${name} O0)
  target_link_libraries(${name} PRIVATE fmt::fmt pendula_catch pendula_eigen multiply_add multiply_add_with_fusing)
endfunction()

# Tests that are tagged or marked `long` run apart, under that label.
function(pendula_suite name)
  cmake_parse_arguments(SUITE "" "" "FILES;QUICK;LONG" ${ARGN})
  add_test(NAME ${name} COMMAND ${SUITE_QUICK})
  set(names ${name})
  foreach(file IN LISTS SUITE_FILES)
    set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${file})
    file(STRINGS ${file} marks REGEX "\\[long\\]|mark\\.long")
    if(marks AND NOT TEST ${name}_long)
      add_test(NAME ${name}_long COMMAND ${SUITE_LONG})
      set_tests_properties(${name}_long PROPERTIES LABELS long)
      list(APPEND names ${name}_long)
    endif()
  endforeach()
  set_tests_properties(${names} PROPERTIES ENVIRONMENT
    "PENDULA=$<TARGET_FILE:pendula>;XDG_CACHE_HOME=${CMAKE_CURRENT_BINARY_DIR}/cache;XDG_STATE_HOME=${CMAKE_CURRENT_BINARY_DIR}/state;PYTHONDONTWRITEBYTECODE=1")
endfunction()

function(pendula_probe name)
  add_library(${name} STATIC physics/fusing_probe.cpp)
  target_compile_definitions(${name} PRIVATE PENDULA_PROBE=${name})
  target_compile_options(${name} PRIVATE -O2 ${ARGN})
endfunction()
pendula_probe(multiply_add)
pendula_probe(multiply_add_with_fusing -ffp-contract=fast)

# For builds that compare only the bits of the motion.
pendula_test_program(bits_tests EXCLUDE_FROM_ALL physics/bits_test.cpp)
target_link_libraries(bits_tests PRIVATE pendula_physics)

if(NOT PENDULA_MERGE_LAYERS)
  add_executable(simulation_only analysis/simulation_only.cpp)
  target_link_libraries(simulation_only PRIVATE pendula_simulation)
  # Otherwise the linker would hide a library that is named and not yet called.
  target_link_options(simulation_only PRIVATE LINKER:--no-as-needed)
  add_test(NAME simulation_only COMMAND sh -c "$0 && ! ldd $0 | grep -E 'libav|libsw|cairo|pango'" $<TARGET_FILE:simulation_only>)
endif()
if(PENDULA_SIMULATION_ONLY)
  return()
endif()

file(GLOB sources CONFIGURE_DEPENDS */*_test.cpp)
pendula_test_program(unit_tests ${sources} fuzz/parsers.cpp)
target_link_libraries(unit_tests PRIVATE pendula_studio PkgConfig::FFMPEG PkgConfig::CAIRO)
if(PENDULA_MERGE_LAYERS)
  pendula_batch(unit_tests 300000)
else()
  pendula_batch(unit_tests 45000)
endif()
foreach(folder base physics data scene motion fit typeset picture raster media golden app studio fuzz)
  file(GLOB files ${folder}/*_test.cpp)
  list(REMOVE_ITEM sources ${files})
  # With -#, each test has its file's name as a tag.
  list(TRANSFORM files REPLACE ".*/(.*)\\.cpp" "[#\\1]" OUTPUT_VARIABLE tags)
  list(JOIN tags "~[long]," quick)
  list(JOIN tags "[long]," long)
  pendula_suite(${folder} FILES ${files} QUICK unit_tests "-#" "${quick}~[long]" LONG unit_tests "-#" "${long}[long]")
endforeach()
# An update of the shipped scenes' goldens comes before the check that every scene has some.
set_tests_properties(app PROPERTIES DEPENDS app_long)
if(sources)
  message(FATAL_ERROR "These are in no suite: ${sources}")
endif()

if(CMAKE_CXX_FLAGS MATCHES "fuzzer-no-link")
  add_executable(fuzzer fuzz/parsers.cpp)
  target_include_directories(fuzzer PRIVATE .)
  target_compile_definitions(fuzzer PRIVATE PENDULA_SOURCE_DIR="${PROJECT_SOURCE_DIR}")
  target_link_libraries(fuzzer PRIVATE pendula_app -fsanitize=fuzzer)
endif()

add_executable(api_tests ${PROJECT_SOURCE_DIR}/docs/examples/api/example.cpp)
target_compile_options(api_tests PRIVATE -O0)
target_link_libraries(api_tests PRIVATE pendula_api Catch2::Catch2WithMain)
add_test(NAME api COMMAND api_tests)

add_executable(pendula_with_spring seam/vertical_spring.cpp ${PROJECT_SOURCE_DIR}/src/cli/main.cpp)
target_compile_options(pendula_with_spring PRIVATE -O0)
pendula_precompile(pendula_with_spring O0)
target_link_libraries(pendula_with_spring PRIVATE pendula_cli)

# The program is tested from outside, with FFmpeg's own tools as the independent decoder.
find_program(PYTEST NAMES pytest-3 pytest REQUIRED)
file(GLOB scripts CONFIGURE_DEPENDS cli/test_*.py)
foreach(script IN LISTS scripts)
  cmake_path(GET script STEM name)
  string(REPLACE test_ cli_ name ${name})
  set(command ${PYTEST} -q -p no:cacheprovider ${script} -m)
  pendula_suite(${name} FILES ${script} QUICK ${command} "not long" LONG ${command} long)
endforeach()
# These render or simulate so much that they go whole with the long tests, to keep a first `./run test` within ten minutes.
set_tests_properties(
  cli_animation cli_bitstreams cli_course cli_events cli_fit_errors cli_footage cli_frames cli_ghosts cli_golden_course
  cli_lab_files cli_lessons cli_map_moves cli_mixing cli_posting cli_script cli_sonification cli_taylor cli_typed_physics
  PROPERTIES LABELS long)

add_executable(kernel_bench bench/kernel.cpp)
target_link_libraries(kernel_bench PRIVATE pendula_physics fmt::fmt)
