# A library for the compiler's hooks, and one for each folder of emulator/observers/.

# MinGW has no -fsanitize=thread. clang's sanitizers define names that the checker defines too.
if(NOT cpu IN_LIST PRIMER_BACKENDS OR NOT UNIX OR (PRIMER_SANITIZE AND NOT CMAKE_C_COMPILER_ID STREQUAL "GNU"))
  return()
endif()

# These libraries are linked into a user's program, so each name that their headers share gets a prefix.
file(GLOB_RECURSE headers CONFIGURE_DEPENDS emulator/instrument/*.h emulator/observers/*.h)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${headers})
set(prefixes "")
foreach(header IN LISTS headers)
  file(STRINGS "${header}" lines REGEX "^(extern|[A-Za-z_][^=]*\\()")
  list(FILTER lines EXCLUDE REGEX "^(static|typedef|enum)")
  list(TRANSFORM lines REPLACE "__attribute__\\(\\(.*\\)\\) |\\[[A-Z_]*\\]" "")
  list(TRANSFORM lines REPLACE "\\(\\*([A-Za-z]+)\\)" "\\1")
  list(TRANSFORM lines REPLACE "(\\(| //).*" "")
  list(TRANSFORM lines REPLACE "^[^,]*[ *]([A-Za-z0-9]+)(,|$)" "\\1\\2")
  string(REGEX MATCHALL "[A-Za-z0-9_]+" names "${lines}")
  list(FILTER names INCLUDE REGEX "^[a-z]")
  list(FILTER names EXCLUDE REGEX "^emu")
  list(TRANSFORM names REPLACE ".+" "#define \\0 emu_\\0\n")
  string(APPEND prefixes ${names})
endforeach()
file(CONFIGURE OUTPUT observerPrefixes.h CONTENT "${prefixes}")

file(GLOB folders CONFIGURE_DEPENDS RELATIVE "${PROJECT_SOURCE_DIR}/emulator" emulator/observers/*)
foreach(folder instrument ${folders})
  cmake_path(GET folder FILENAME name)
  _primer_emulator_sources(sources ${folder} OFF)
  if(NOT sources)
    continue()
  endif()
  add_library(cuda_${name} STATIC ${sources})
  target_include_directories(cuda_${name} PRIVATE emulator/include)
  target_compile_options(cuda_${name} PRIVATE "-include${PROJECT_BINARY_DIR}/observerPrefixes.h")
  set_target_properties(cuda_${name} PROPERTIES C_STANDARD 11 ARCHIVE_OUTPUT_DIRECTORY "$<1:${CMAKE_BINARY_DIR}/tools>")
  list(APPEND PRIMER_OBSERVER_LIBRARIES cuda_${name})
endforeach()
target_compile_options(cuda_counters PRIVATE -fno-omit-frame-pointer) # branches.c walks the frames
# These run at every access. Where they happen to start within a cache line is worth a few percent.
foreach(library cuda_instrument cuda_checker)
  target_compile_options(${library} PRIVATE -falign-functions=64)
endforeach()

# A sanitizer's finding in their own code calls a handler that ends in _abort, which is not the checker's.
if(PRIMER_SANITIZE)
  target_compile_options(cuda_instrument PRIVATE -Wno-builtin-declaration-mismatch)
  target_compile_options(cuda_checker PRIVATE -Wno-builtin-declaration-mismatch)
  target_compile_definitions(primer_nvcc PRIVATE "SANITIZER_FLAGS=\"-fsanitize=address,undefined\"")
endif()
