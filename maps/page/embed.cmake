# cmake -P maps/page/embed.cmake writes the page's style and script into embedded.h, as C strings.
# That header is kept in git, so that a bare nvcc builds threadMap. With -DCHECK=ON, which a test
# uses, nothing is written and a stale header is an error.
cmake_minimum_required(VERSION 3.25)

set(header "// Made from the files beside it by: cmake -P maps/page/embed.cmake
#pragma once

// clang-format off
")
foreach(name style.css script.js resizing.js)
  file(READ "${CMAKE_CURRENT_LIST_DIR}/${name}" text)
  string(REGEX REPLACE "([\\\\\"])" "\\\\\\1" text "${text}")
  string(REPLACE "??" "?\\?" text "${text}") # no trigraphs
  string(REGEX REPLACE " *([^\n]*)\n" "\n\"\\1\\\\n\"" text "${text}")
  cmake_path(GET name STEM stem)
  string(TOUPPER ${stem} stem)
  string(APPEND header "static const char PAGE_${stem}[] =${text};\n")
endforeach()
string(APPEND header "// clang-format on\n")

set(path "${CMAKE_CURRENT_LIST_DIR}/embedded.h")
if(NOT CHECK)
  file(WRITE "${path}" "${header}")
  return()
endif()
file(READ "${path}" saved)
if(NOT saved STREQUAL header)
  message(FATAL_ERROR "embedded.h is out of date. Run: cmake -P maps/page/embed.cmake")
endif()
