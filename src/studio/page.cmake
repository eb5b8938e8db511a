# Bundles the studio's page with CodeMirror, and builds it into the program.
find_program(ESBUILD esbuild REQUIRED)
find_path(CODEMIRROR_DIR lib/codemirror.js PATHS /usr/share/nodejs PATH_SUFFIXES codemirror NO_DEFAULT_PATH)
if(NOT CODEMIRROR_DIR)
  # Only Debian has a package of it. Elsewhere it is the release that package-lock.json names.
  find_program(NPM npm REQUIRED)
  set(fetched ${PROJECT_BINARY_DIR}/npm)
  file(COPY ${PROJECT_SOURCE_DIR}/package.json ${PROJECT_SOURCE_DIR}/package-lock.json DESTINATION ${fetched})
  execute_process(COMMAND ${NPM} ci --omit=dev --ignore-scripts --no-audit --no-fund --loglevel=error
                  WORKING_DIRECTORY ${fetched} COMMAND_ERROR_IS_FATAL ANY)
  set(CODEMIRROR_DIR ${fetched}/node_modules/codemirror CACHE PATH "" FORCE)
endif()

set(page ${CMAKE_CURRENT_LIST_DIR}/page)
set(bundle ${CMAKE_CURRENT_BINARY_DIR}/page)
file(GLOB_RECURSE page_sources CONFIGURE_DEPENDS ${page}/*)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${page_sources})
file(MAKE_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR}/modules)
file(CREATE_LINK ${CODEMIRROR_DIR} ${CMAKE_CURRENT_BINARY_DIR}/modules/codemirror SYMBOLIC)
execute_process(
  COMMAND ${CMAKE_COMMAND} -E env NODE_PATH=${CMAKE_CURRENT_BINARY_DIR}/modules
          ${ESBUILD} ${page}/main.ts --bundle --minify --target=es2021 --log-level=warning
          --outdir=${CMAKE_CURRENT_BINARY_DIR}/bundled
          "--banner:js=/* Includes CodeMirror, copyright Marijn Haverbeke and others, under the MIT licence. */"
  COMMAND_ERROR_IS_FATAL ANY)

# These leave a file alone if it is the same, so that configuring does not call for itself again.
file(GLOB made ${CMAKE_CURRENT_BINARY_DIR}/bundled/* ${page}/index.html ${page}/templates/*)
file(MAKE_DIRECTORY ${bundle})
foreach(file IN LISTS made)
  cmake_path(GET file FILENAME name)
  file(COPY_FILE ${file} ${bundle}/${name} ONLY_IF_DIFFERENT)
endforeach()
pendula_embed(studio_page ${bundle})
