# Builds a .cu file for the CPU emulator: preprocess, rewrite, compile.
include_guard(GLOBAL)

function(_primer_add_emulator)
  if(TARGET cuda_emulator)
    return()
  endif()
  cmake_path(REPLACE_FILENAME PRIMER_COMMON_DIR emulator OUTPUT_VARIABLE root)
  file(GLOB rewriter CONFIGURE_DEPENDS "${root}/rewriter/*.c")
  file(GLOB runtime CONFIGURE_DEPENDS "${root}/runtime/*.c")
  if(WIN32)
    list(FILTER runtime EXCLUDE REGEX "_posix\\.c$")
  else()
    list(FILTER runtime EXCLUDE REGEX "_windows\\.c$")
  endif()

  add_executable(cuda_rewrite ${rewriter})
  target_link_options(cuda_rewrite PRIVATE $<$<BOOL:${MINGW}>:-static>)
  add_library(cuda_emulator STATIC ${runtime})
  target_include_directories(cuda_emulator PUBLIC "${root}/include")
  target_link_options(cuda_emulator INTERFACE $<$<BOOL:${UNIX}>:-pthread>)
  set_target_properties(cuda_rewrite PROPERTIES OUTPUT_NAME cuda-rewrite)
  set_target_properties(cuda_rewrite cuda_emulator PROPERTIES C_STANDARD 11
                        RUNTIME_OUTPUT_DIRECTORY "$<1:${CMAKE_BINARY_DIR}/tools>"
                        ARCHIVE_OUTPUT_DIRECTORY "$<1:${CMAKE_BINARY_DIR}/tools>")
endfunction()

function(_primer_add_emulated_executable target source)
  _primer_add_emulator()
  set(stem "${CMAKE_CURRENT_BINARY_DIR}/emulated/${target}")

  # An object library whose "object" is the preprocessor's output: CMake then tracks the headers,
  # and passes on whatever include folders and definitions the program is given later.
  file(GENERATE OUTPUT "${stem}.in.cpp" CONTENT "#include \"${source}\"\n")
  add_library(${target}_preprocessed OBJECT "${stem}.in.cpp")
  target_compile_options(${target}_preprocessed PRIVATE -E
                         "SHELL:-include cuda_runtime.h" "$<TARGET_PROPERTY:${target},COMPILE_OPTIONS>")
  target_include_directories(${target}_preprocessed PRIVATE "$<TARGET_PROPERTY:${target},INCLUDE_DIRECTORIES>")
  target_compile_definitions(${target}_preprocessed PRIVATE "$<TARGET_PROPERTY:${target},COMPILE_DEFINITIONS>")

  add_custom_command(OUTPUT "${stem}.cpp"
    COMMAND cuda_rewrite "$<TARGET_OBJECTS:${target}_preprocessed>" "${stem}.cpp"
    DEPENDS cuda_rewrite ${target}_preprocessed "$<TARGET_OBJECTS:${target}_preprocessed>"
    COMMENT "Rewriting the launches of ${target}" VERBATIM)

  add_executable(${target} "${stem}.cpp")
  # The compiler no longer sees which code came from a macro, and would warn about that code.
  target_compile_options(${target} PRIVATE -Wno-unknown-pragmas
    "$<$<CXX_COMPILER_ID:Clang,AppleClang>:-Wno-parentheses-equality;-Wno-unused-function;-Wno-unused-lambda-capture;-Wno-unused-const-variable>"
    "$<$<CXX_COMPILER_ID:GNU>:-Wno-unused-but-set-parameter>")
  target_link_libraries(${target} PRIVATE cuda_emulator)
  _primer_use_openmp(${target} CXX)
  set_target_properties(${target} ${target}_preprocessed PROPERTIES CXX_STANDARD 17 CXX_SCAN_FOR_MODULES OFF)
endfunction()
