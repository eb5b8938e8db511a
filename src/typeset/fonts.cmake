# Puts the Latin Modern fonts beside the modules, for an installation that cannot count on the system's.
# conda-forge has no package of them. So they are the building machine's, or else their makers' own release.
function(pendula_bring_fonts sample pattern archive checksum)
  set(fonts ${PROJECT_BINARY_DIR}/modules/fonts)
  if(EXISTS ${fonts}/${sample})
    return()
  endif()
  find_path(folder ${sample} PATHS ${PENDULA_FONT_FOLDER} /usr/share/texmf /usr/share/texlive/texmf-dist
            PATH_SUFFIXES fonts/opentype/public/lm fonts/opentype/public/lm-math
            NO_DEFAULT_PATH NO_CMAKE_FIND_ROOT_PATH NO_CACHE)
  if(NOT folder)
    set(folder ${PROJECT_BINARY_DIR}/downloads/${sample})
    set(address https://www.gust.org.pl/projects/e-foundry/${archive})
    file(DOWNLOAD ${address} ${folder}.zip TLS_VERIFY ON INACTIVITY_TIMEOUT 60)
    file(SHA256 ${folder}.zip found)
    if(NOT found STREQUAL checksum)
      message(FATAL_ERROR "The font ${sample} is not on this machine, and could not be downloaded. Unpack ${address}, "
                          "and set the environment variable PENDULA_FONT_FOLDER to the folder that has its .otf files.")
    endif()
    file(ARCHIVE_EXTRACT INPUT ${folder}.zip DESTINATION ${folder})
  endif()
  file(GLOB_RECURSE files ${folder}/*.otf)
  list(FILTER files INCLUDE REGEX "/${pattern}\\.otf$")
  file(MAKE_DIRECTORY ${fonts})
  foreach(file IN LISTS files)
    cmake_path(GET file FILENAME name)
    file(COPY_FILE ${file} ${fonts}/${name})
  endforeach()
endfunction()

set(PENDULA_FONT_FOLDER $ENV{PENDULA_FONT_FOLDER})
pendula_bring_fonts(lmroman10-regular.otf "lm(roman|sans|mono)10-[a-z]+" latin-modern/download/lm2.004otf.zip
                    5b0236051d3728be6616f1b274e3b910473875b5a3ef9382f0ef00384ddb161b)
pendula_bring_fonts(latinmodern-math.otf latinmodern-math lm-math/download/latinmodern-math-1959.zip
                    aaaa060b4ffc091461e875efb9498b9abfa7c7a48f38eb33882868839903a4f8)
install(DIRECTORY ${PROJECT_BINARY_DIR}/modules/fonts DESTINATION ${CMAKE_INSTALL_LIBDIR}/pendula)
