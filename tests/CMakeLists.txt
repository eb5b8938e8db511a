find_package(Catch2 REQUIRED)
find_package(fmt REQUIRED)

if(Catch2_VERSION VERSION_LESS 3)
  add_library(pendula_catch STATIC support/main.cpp)
  target_link_libraries(pendula_catch PUBLIC Catch2::Catch2)
else()
  add_library(pendula_catch INTERFACE)
  target_link_libraries(pendula_catch INTERFACE Catch2::Catch2WithMain)
endif()
target_include_directories(pendula_catch INTERFACE ${CMAKE_CURRENT_SOURCE_DIR})
target_compile_definitions(pendula_catch INTERFACE PENDULA_SOURCE_DIR="${PROJECT_SOURCE_DIR}")

if(NOT PENDULA_LONG_TESTS)
  set(quick_cases "~[long]")
  set(quick_files --ignore=${CMAKE_CURRENT_SOURCE_DIR}/cli/test_released.py)
endif()

# The tests' own code need not be fast, and Catch2's macros are slow to optimise.
function(pendula_tests folder)
  file(GLOB sources CONFIGURE_DEPENDS ${folder}/*_test.cpp)
  add_executable(${folder}_tests ${sources})
  target_compile_options(${folder}_tests PRIVATE -O0)
  target_link_libraries(${folder}_tests PRIVATE pendula_catch ${ARGN})
  add_test(NAME ${folder} COMMAND ${folder}_tests ${quick_cases})
  set_tests_properties(${folder} PROPERTIES ENVIRONMENT XDG_CACHE_HOME=${CMAKE_CURRENT_BINARY_DIR}/cache)
endfunction()
if(Catch2_VERSION VERSION_LESS 3)
  target_compile_options(pendula_catch PRIVATE -O0)
endif()

pendula_tests(physics pendula_physics pendula_eigen)
pendula_tests(scene pendula_scene)
pendula_tests(motion pendula_motion)
pendula_tests(typeset pendula_typeset)
pendula_tests(picture pendula_picture)
pendula_tests(raster pendula_raster)
pendula_tests(media pendula_media PkgConfig::FFMPEG)
pendula_tests(golden pendula_app PkgConfig::CAIRO)
pendula_tests(app pendula_app)

add_executable(api_tests ${PROJECT_SOURCE_DIR}/docs/examples/api/example.cpp)
target_compile_options(api_tests PRIVATE -O0)
target_link_libraries(api_tests PRIVATE pendula_api Catch2::Catch2 $<TARGET_NAME_IF_EXISTS:Catch2::Catch2WithMain>)
add_test(NAME api COMMAND api_tests)

# The program is tested from outside, with FFmpeg's own tools as the independent decoder.
find_program(PYTEST NAMES pytest-3 pytest REQUIRED)
add_test(NAME cli COMMAND ${PYTEST} -q -p no:cacheprovider ${CMAKE_CURRENT_SOURCE_DIR}/cli ${quick_files})
set_tests_properties(cli PROPERTIES COST 100 ENVIRONMENT
  "PENDULA=$<TARGET_FILE:pendula>;XDG_CACHE_HOME=${CMAKE_CURRENT_BINARY_DIR}/cache;PYTHONDONTWRITEBYTECODE=1")

add_executable(kernel_bench bench/kernel.cpp)
target_link_libraries(kernel_bench PRIVATE pendula_physics fmt::fmt)
