# Bundles the studio's page with CodeMirror and jsdiff, and builds it into the program.
set(fetched ${PROJECT_BINARY_DIR}/npm)
file(MAKE_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR}/modules)
foreach(module codemirror diff)
  string(TOUPPER ${module}_DIR folder)
  find_path(${folder} package.json PATHS /usr/share/nodejs/${module} NO_DEFAULT_PATH)
  if(NOT ${folder})
    # Only Debian has packages of them. Elsewhere they are the releases that package-lock.json names.
    if(NOT EXISTS ${fetched}/node_modules/${module})
      find_program(NPM npm REQUIRED)
      file(COPY ${PROJECT_SOURCE_DIR}/package.json ${PROJECT_SOURCE_DIR}/package-lock.json DESTINATION ${fetched})
      execute_process(COMMAND ${NPM} ci --omit=dev --ignore-scripts --no-audit --no-fund --loglevel=error
                      WORKING_DIRECTORY ${fetched} COMMAND_ERROR_IS_FATAL ANY)
    endif()
    set(${folder} ${fetched}/node_modules/${module} CACHE PATH "" FORCE)
  endif()
  file(CREATE_LINK ${${folder}} ${CMAKE_CURRENT_BINARY_DIR}/modules/${module} SYMBOLIC)
endforeach()

set(page ${CMAKE_CURRENT_LIST_DIR}/page)
pendula_bundle(studio_page ${page} FILES ${page}/index.html ${page}/templates/* OPTIONS --target=es2021
  "--banner:js=/* Includes CodeMirror, copyright Marijn Haverbeke and others, under the MIT licence, and jsdiff, copyright Kevin Decker, under the BSD 3-Clause licence. */")
