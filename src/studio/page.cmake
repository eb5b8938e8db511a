# Bundles the studio's page with CodeMirror, and builds it into the program.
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
file(MAKE_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR}/modules)
file(CREATE_LINK ${CODEMIRROR_DIR} ${CMAKE_CURRENT_BINARY_DIR}/modules/codemirror SYMBOLIC)
pendula_bundle(studio_page ${page} FILES ${page}/index.html ${page}/templates/* OPTIONS --target=es2021
  "--banner:js=/* Includes CodeMirror, copyright Marijn Haverbeke and others, under the MIT licence. */")
