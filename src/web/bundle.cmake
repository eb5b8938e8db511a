find_program(ESBUILD esbuild REQUIRED)

# Bundles a folder's main.ts and its styles, and builds them into the last layer with any other FILES, as NAME.inc.
function(pendula_bundle name folder)
  cmake_parse_arguments(BUNDLE "" "" "OPTIONS;FILES" ${ARGN})
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${folder}/* ${CMAKE_CURRENT_FUNCTION_LIST_DIR}/*)
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${sources})
  set(bundle ${CMAKE_CURRENT_BINARY_DIR}/bundles/${name})
  execute_process(
    COMMAND ${CMAKE_COMMAND} -E env NODE_PATH=${CMAKE_CURRENT_BINARY_DIR}/modules
            ${ESBUILD} ${folder}/main.ts --bundle --minify --log-level=warning --outdir=${bundle}-new ${BUNDLE_OPTIONS}
    COMMAND_ERROR_IS_FATAL ANY)
  # These leave a file alone if it is the same, so that configuring does not call for itself again.
  file(GLOB made ${bundle}-new/* ${BUNDLE_FILES})
  file(MAKE_DIRECTORY ${bundle})
  foreach(file IN LISTS made)
    cmake_path(GET file FILENAME own)
    file(COPY_FILE ${file} ${bundle}/${own} ONLY_IF_DIFFERENT)
  endforeach()
  pendula_embed(${name} ${bundle})
endfunction()
