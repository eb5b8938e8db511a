find_package(PkgConfig REQUIRED)
find_package(Threads REQUIRED)
find_package(Eigen3 REQUIRED NO_MODULE)
# Eigen's own version check takes 5 for no successor of 3.
if(Eigen3_VERSION VERSION_LESS 3.4)
  message(FATAL_ERROR "Pendula needs Eigen 3.4 or later, not ${Eigen3_VERSION}")
endif()
find_package(fmt REQUIRED)
pkg_check_modules(XSIMD REQUIRED IMPORTED_TARGET xsimd)
# Every motion rests on the bits of its `cinz` functions, which another major version need not keep.
pkg_check_modules(SLEEF REQUIRED IMPORTED_TARGET GLOBAL sleef>=3.5 sleef<4)
pkg_check_modules(XXHASH REQUIRED IMPORTED_TARGET libxxhash)

# One folder, one library. Its include path holds a link to that folder alone, so a header of a layer
# that it does not use cannot be found. It sets `layer` to the target.
# To build sooner, a layer with no inner loops says OPTIMISE O1, and one that runs only for moments O0.
# BATCH gives fewer bytes to each batch of a layer whose files are slow to compile.
function(pendula_layer name)
  cmake_parse_arguments(LAYER "" "OPTIMISE;BATCH" "USES;LIBRARIES" ${ARGN})
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${name}/*.cpp)
  list(FILTER sources EXCLUDE REGEX "/(lanes|main)\\.cpp$")
  if(NOT sources)
    set(sources ${PROJECT_BINARY_DIR}/empty.cpp)
  endif()
  set(include_root ${PROJECT_BINARY_DIR}/include/${name})
  file(MAKE_DIRECTORY ${include_root})
  file(CREATE_LINK ${CMAKE_CURRENT_SOURCE_DIR}/${name} ${include_root}/${name} SYMBOLIC)
  if(PENDULA_MERGE_LAYERS)
    set(target pendula_hot)
    if(LAYER_OPTIMISE)
      set(target pendula_cold)
    endif()
    add_library(pendula_${name} ALIAS ${target})
  else()
    set(target pendula_${name})
    add_library(${target} STATIC)
    list(TRANSFORM LAYER_USES PREPEND pendula_)
    target_link_libraries(${target} PUBLIC ${LAYER_USES})
    if(NOT LAYER_OPTIMISE)
      set(LAYER_OPTIMISE full)
    endif()
    pendula_optimise(${target} ${LAYER_OPTIMISE})
    pendula_precompile(${target} ${LAYER_OPTIMISE})
  endif()
  target_sources(${target} PRIVATE ${sources})
  if(NOT LAYER_BATCH)
    set(LAYER_BATCH 45000)
  endif()
  if(NOT PENDULA_MERGE_LAYERS)
    pendula_batch(${target} ${LAYER_BATCH})
  endif()
  target_include_directories(${target} PUBLIC ${include_root})
  target_link_libraries(${target} PRIVATE ${LAYER_LIBRARIES})
  set(layer ${target} PARENT_SCOPE)
endfunction()

# A folder that is loaded only when it is needed, so that its libraries do not slow the start of every command.
# It calls no layer, and may use those headers of base/ and shapes/ that need no library.
function(pendula_module name)
  file(GLOB sources CONFIGURE_DEPENDS ${name}/*.cpp)
  add_library(pendula_${name} MODULE ${sources})
  set_target_properties(pendula_${name} PROPERTIES OUTPUT_NAME pendula-${name} SUFFIX .so.${PROJECT_VERSION}
                        LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/modules)
  target_include_directories(pendula_${name} PRIVATE ${CMAKE_CURRENT_SOURCE_DIR})
  target_link_libraries(pendula_${name} PRIVATE ${ARGN})
  target_link_options(pendula_${name} PRIVATE $<$<CXX_COMPILER_ID:GNU>:LINKER:--no-undefined>)
  # CPack warns of a library that has none.
  target_link_options(pendula_${name} PRIVATE LINKER:-soname,libpendula-${name}.so.${PROJECT_VERSION})
  pendula_batch(pendula_${name} 300000)
  install(TARGETS pendula_${name} LIBRARY DESTINATION ${CMAKE_INSTALL_LIBDIR}/pendula)
endfunction()

# Lets the last layer see a module's entry.hpp, and has the module built with it.
function(pendula_calls_module name)
  set(include_root ${PROJECT_BINARY_DIR}/include/${name})
  file(MAKE_DIRECTORY ${include_root}/${name})
  file(CREATE_LINK ${CMAKE_CURRENT_SOURCE_DIR}/${name}/entry.hpp ${include_root}/${name}/entry.hpp SYMBOLIC)
  target_include_directories(${layer} PRIVATE ${include_root})
  add_dependencies(${layer} pendula_${name})
endfunction()

if(PENDULA_MERGE_LAYERS)
  add_library(pendula_hot STATIC)
  add_library(pendula_cold STATIC)
  target_link_libraries(pendula_hot PUBLIC pendula_cold)
  target_link_libraries(pendula_cold PUBLIC pendula_hot)
  target_compile_options(pendula_cold PRIVATE -O0)
endif()

# Makes NAME.inc for the last layer: {"path", bytes} for each file under a folder.
function(pendula_embed name folder)
  file(GLOB_RECURSE files CONFIGURE_DEPENDS RELATIVE ${folder} ${folder}/*)
  foreach(file IN LISTS files)
    set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${folder}/${file})
    file(SIZE ${folder}/${file} size)
    file(READ ${folder}/${file} bytes HEX)
    string(REGEX REPLACE "(..)" "\\\\x\\1" bytes "${bytes}")
    string(APPEND entries "{\"${file}\", {\"${bytes}\", ${size}}},\n")
  endforeach()
  file(CONFIGURE OUTPUT generated/${name}.inc CONTENT "@entries@" @ONLY)
  target_include_directories(${layer} PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/generated)
  target_compile_options(${layer} PRIVATE -Wno-overlength-strings)
endfunction()

add_library(pendula_eigen INTERFACE)
target_link_libraries(pendula_eigen INTERFACE Eigen3::Eigen)
# Eigen's own vector code sums in an order that depends on the processor. Its heap blocks hold SIMD lanes.
target_compile_definitions(pendula_eigen INTERFACE
  EIGEN_DONT_VECTORIZE EIGEN_MAX_ALIGN_BYTES=64 EIGEN_MAX_STATIC_ALIGN_BYTES=0)

pkg_check_modules(GIO REQUIRED IMPORTED_TARGET gio-2.0)
find_package(TBB REQUIRED)
pendula_layer(base LIBRARIES PkgConfig::XXHASH PkgConfig::GIO TBB::tbb)
# ThreadSanitizer cannot see the order that the packaged oneTBB keeps; base/context.cpp shows it that order.
set_source_files_properties(base/parallel.cpp PROPERTIES COMPILE_OPTIONS -fno-sanitize=thread SKIP_PRECOMPILE_HEADERS ON)
target_link_libraries(${layer} PUBLIC fmt::fmt Threads::Threads)
pendula_layer(os OPTIMISE O1 USES base LIBRARIES PkgConfig::GIO ${CMAKE_DL_LIBS})
cmake_path(RELATIVE_PATH CMAKE_INSTALL_FULL_LIBDIR BASE_DIRECTORY ${CMAKE_INSTALL_FULL_BINDIR} OUTPUT_VARIABLE bin_to_lib)
set_source_files_properties(os/module.cpp PROPERTIES SKIP_PRECOMPILE_HEADERS ON COMPILE_DEFINITIONS
  "PENDULA_BIN_TO_LIB=\"${bin_to_lib}\";PENDULA_MODULE_SUFFIX=\".so.${PROJECT_VERSION}\"")
pendula_layer(files OPTIMISE O1 USES os LIBRARIES PkgConfig::GIO)
pendula_layer(cache USES files)
pendula_layer(pixels USES base)
pendula_layer(sound USES files)
pendula_layer(shapes USES pixels)

# The last layer's vector kernel, once for each instruction set. Every symbol of it but its entry is then made local,
# so no other file can be given its copy of an inline function, which an older processor could not run.
function(pendula_lanes source entry)
  string(REGEX MATCH "^[a-z]+" name ${source})
  string(LENGTH ${entry} length)
  set(flags_AVX -mavx)
  # GCC 12 warns of its own header.
  set(flags_AVX512 -mavx512f $<$<CXX_COMPILER_ID:GNU>:-Wno-maybe-uninitialized>)
  if(PENDULA_X86)
    set(sets SSE2 AVX AVX512)
  elseif(CMAKE_SYSTEM_PROCESSOR MATCHES "aarch64")
    set(sets NEON)
  endif()
  foreach(set IN LISTS sets)
    set(kernel pendula_${entry}_${set})
    add_library(${kernel} OBJECT ${source})
    target_include_directories(${kernel} PRIVATE ${PROJECT_BINARY_DIR}/include/${name} ${PROJECT_BINARY_DIR}/include/expressions)
    target_compile_definitions(${kernel} PRIVATE PENDULA_LANES_${set})
    target_compile_options(${kernel} PRIVATE ${flags_${set}} -fno-lto $<$<CXX_COMPILER_ID:GNU>:-fno-gnu-unique>)
    target_link_libraries(${kernel} PRIVATE pendula_eigen PkgConfig::XSIMD PkgConfig::SLEEF)
    set(sealed ${CMAKE_CURRENT_BINARY_DIR}/${entry}-${set}.o)
    add_custom_command(OUTPUT ${sealed} DEPENDS ${kernel} $<TARGET_OBJECTS:${kernel}> VERBATIM
      COMMAND ${CMAKE_OBJCOPY} --remove-section=.group --wildcard --keep-global-symbol=_ZN7pendula${length}${entry}*
              $<TARGET_OBJECTS:${kernel}> ${sealed})
    target_sources(${layer} PRIVATE ${sealed})
  endforeach()
endfunction()

# conda-forge's package of Boost's headers has no file for CMake.
find_path(SPIRIT_INCLUDE_DIR boost/spirit/home/x3.hpp REQUIRED)
add_library(pendula_spirit INTERFACE)
target_include_directories(pendula_spirit SYSTEM INTERFACE ${SPIRIT_INCLUDE_DIR})
pendula_layer(expressions USES base LIBRARIES PkgConfig::SLEEF pendula_spirit)
pendula_lanes(expressions/lanes.cpp interpret_lanes)

pkg_check_modules(MPFR REQUIRED IMPORTED_TARGET mpfr)
pendula_layer(physics USES expressions LIBRARIES pendula_eigen PkgConfig::SLEEF PkgConfig::MPFR)
target_compile_options(${layer} PRIVATE -fno-tree-slp-vectorize)
pendula_lanes(physics/chain/lanes.cpp advance_lanes)
pendula_lanes(physics/taylor/lanes.cpp expand_lanes)

pkg_check_modules(UCHARDET REQUIRED IMPORTED_TARGET uchardet)
pkg_check_modules(ZIP REQUIRED IMPORTED_TARGET libzip)
pkg_check_modules(PUGIXML REQUIRED IMPORTED_TARGET GLOBAL pugixml)
pendula_layer(data USES files LIBRARIES pendula_spirit PkgConfig::UCHARDET PkgConfig::GIO PkgConfig::ZIP PkgConfig::PUGIXML)

find_package(nlohmann_json REQUIRED)
find_package(tomlplusplus REQUIRED)
pendula_layer(scene OPTIMISE O1 USES physics shapes sound)
pendula_layer(motion USES cache scene)

pendula_layer(toml OPTIMISE O1 USES files LIBRARIES tomlplusplus::tomlplusplus)
pendula_layer(keys OPTIMISE O1 USES scene toml)
pendula_layer(elements OPTIMISE O1 USES keys)
pendula_layer(reading OPTIMISE O1 USES elements LIBRARIES nlohmann_json::nlohmann_json)
pendula_embed(languages ${CMAKE_CURRENT_SOURCE_DIR}/reading/languages)
pendula_embed(looks ${CMAKE_CURRENT_SOURCE_DIR}/reading/looks)
pendula_layer(resolve OPTIMISE O1 USES data motion reading)

pendula_layer(analysis USES elements motion)
pendula_layer(fit BATCH 20000 USES scene LIBRARIES pendula_eigen)

# All that a simulation needs. It links none of FFmpeg, Cairo and Pango.
add_library(pendula_simulation INTERFACE)
target_link_libraries(pendula_simulation INTERFACE pendula_analysis pendula_fit pendula_resolve)
if(PENDULA_SIMULATION_ONLY)
  return()
endif()

pkg_check_modules(CAIRO REQUIRED IMPORTED_TARGET GLOBAL cairo)
pkg_check_modules(PANGO REQUIRED IMPORTED_TARGET pangocairo>=1.50 pangofc fontconfig harfbuzz)
pkg_check_modules(ICU REQUIRED IMPORTED_TARGET icu-uc)
pendula_layer(typeset OPTIMISE O1 USES cache shapes LIBRARIES PkgConfig::PANGO PkgConfig::ICU PkgConfig::PUGIXML)
if(PENDULA_BRING_FONTS)
  include(typeset/fonts.cmake)
endif()
pendula_layer(raster USES shapes LIBRARIES PkgConfig::CAIRO PkgConfig::XXHASH)
# It changes no result, and lets GCC vectorise a loop that chooses between values.
target_compile_options(${layer} PRIVATE -fno-trapping-math)
pkg_check_modules(PNG REQUIRED IMPORTED_TARGET libpng)
pendula_layer(png USES pixels LIBRARIES PkgConfig::PNG)
pkg_check_modules(IMAGES REQUIRED IMPORTED_TARGET gdk-pixbuf-2.0 librsvg-2.0>=2.52 libjpeg lcms2 libexif)
pendula_layer(images OPTIMISE O1 USES files png LIBRARIES PkgConfig::IMAGES PkgConfig::PNG PkgConfig::PUGIXML)
pkg_check_modules(FFMPEG REQUIRED IMPORTED_TARGET GLOBAL libavcodec>=59.37 libavformat libavutil libswscale libswresample)
pendula_layer(av OPTIMISE O1 USES base LIBRARIES PkgConfig::FFMPEG)
pendula_layer(footage USES av files shapes LIBRARIES PkgConfig::FFMPEG PkgConfig::CAIRO)
pendula_layer(picture USES analysis typeset images footage)

# It is loaded only for a mix.
pkg_check_modules(AVFILTER REQUIRED libavfilter)
string(REGEX MATCH "^[0-9]+" avfilter_major ${AVFILTER_VERSION})
set(PENDULA_AVFILTER_PACKAGE libavfilter${avfilter_major} PARENT_SCOPE)
pkg_check_modules(QUANTISER REQUIRED IMPORTED_TARGET imagequant)
pendula_layer(media USES av cache png sound LIBRARIES PkgConfig::FFMPEG PkgConfig::QUANTISER PkgConfig::XXHASH ${CMAKE_DL_LIBS})
pendula_layer(golden OPTIMISE O1 USES files png LIBRARIES nlohmann_json::nlohmann_json PkgConfig::PUGIXML)
set_source_files_properties(golden/compare.cpp PROPERTIES COMPILE_OPTIONS -O2 SKIP_PRECOMPILE_HEADERS ON)
pendula_embed(report_page ${CMAKE_CURRENT_SOURCE_DIR}/golden/page)

pendula_layer(render OPTIMISE O1 USES picture raster media resolve)
target_compile_definitions(${layer} PUBLIC PENDULA_VERSION="${PROJECT_VERSION}")

# Debian has OpenCV's own CMake files only in a package that brings all of OpenCV.
find_path(OPENCV_INCLUDE_DIR opencv2/imgproc.hpp PATH_SUFFIXES opencv4 opencv5 REQUIRED)
find_library(OPENCV_CORE opencv_core REQUIRED)
find_library(OPENCV_IMGPROC opencv_imgproc REQUIRED)
pendula_module(vision ${OPENCV_CORE} ${OPENCV_IMGPROC})
target_include_directories(pendula_vision SYSTEM PRIVATE ${OPENCV_INCLUDE_DIR})
pendula_layer(tracking OPTIMISE O1 USES footage LIBRARIES PkgConfig::FFMPEG)
pendula_calls_module(vision)

pendula_layer(app OPTIMISE O1 USES render fit golden tracking LIBRARIES nlohmann_json::nlohmann_json)

# The shipped scenes are the templates of `pendula new`.
pendula_embed(templates ${PROJECT_SOURCE_DIR}/scenes)
include(web/bundle.cmake)
pendula_bundle(player ${CMAKE_CURRENT_SOURCE_DIR}/player OPTIONS --target=es2020)
set_source_files_properties(app/page/page_files.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)

# Debian builds it as a library, and others leave it a header.
pkg_check_modules(HTTPLIB QUIET IMPORTED_TARGET cpp-httplib)
set(httplib PkgConfig::HTTPLIB)
if(NOT TARGET ${httplib})
  find_package(httplib REQUIRED)
  # Before glibc 2.34, its lookup of names needs a library that it does not ask for.
  set(httplib httplib::httplib anl)
endif()
pendula_layer(studio OPTIMISE O0 USES app LIBRARIES ${httplib} nlohmann_json::nlohmann_json PkgConfig::GIO)
set_source_files_properties(studio/preview/picture_patch.cpp PROPERTIES COMPILE_OPTIONS -O2 SKIP_PRECOMPILE_HEADERS ON)
set_source_files_properties(studio/page.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
include(studio/page.cmake)

find_package(CLI11 REQUIRED)
pendula_layer(cli OPTIMISE O0 USES studio LIBRARIES CLI11::CLI11 nlohmann_json::nlohmann_json)
if(PENDULA_MERGE_LAYERS)
  pendula_batch(pendula_hot 300000)
  pendula_batch(pendula_cold 300000)
endif()
add_executable(pendula cli/main.cpp)
target_link_libraries(pendula PRIVATE pendula_cli)
set_target_properties(pendula PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})

add_library(pendula_api SHARED api/clip.cpp)
target_link_libraries(pendula_api PRIVATE pendula_app)
pendula_optimise(pendula_api O1)
pendula_precompile(pendula_api O1)
target_include_directories(pendula_api PUBLIC $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/api> $<INSTALL_INTERFACE:include>)
target_compile_features(pendula_api PUBLIC cxx_std_17)
set_target_properties(pendula_api PROPERTIES OUTPUT_NAME pendula EXPORT_NAME pendula
                      VERSION ${PROJECT_VERSION} SOVERSION ${PROJECT_VERSION_MAJOR})

if(PENDULA_PYTHON)
  include(python/python.cmake)
endif()
