# primer_add_program(NAME [SOURCE file] [GPU_ONLY | CPU_ONLY] [FOLDER dir] [SUMMARY text [FIRST]])
#
# Builds NAME.cu, or the SOURCE, as bin/cpu/NAME for the emulator and as bin/gpu/NAME with nvcc.
# The targets are NAME_cpu and NAME_gpu, and NAME builds both. docs/cmake-and-ci.md has an example.
# A lesson's program has a SUMMARY, and a FIRST one takes no options.
include_guard(GLOBAL)

set(PRIMER_GPU AUTO CACHE STRING "Build with nvcc: AUTO, ON or OFF")
set_property(CACHE PRIMER_GPU PROPERTY STRINGS AUTO ON OFF)
option(PRIMER_CPU "Build for the CPU emulator" ON)

include("${CMAKE_CURRENT_LIST_DIR}/Architectures.cmake")
include("${CMAKE_CURRENT_LIST_DIR}/Emulator.cmake")
include("${CMAKE_CURRENT_LIST_DIR}/Toolkit.cmake")

# Sets PRIMER_BACKENDS to cpu, gpu or both. These two are macros because enable_language does not
# work inside a function.
macro(primer_enable_languages)
  if(NOT DEFINED PRIMER_BACKENDS)
    enable_language(C CXX)
    find_package(OpenMP QUIET COMPONENTS C CXX)
    set(PRIMER_BACKENDS "")
    if(PRIMER_CPU AND MSVC)
      message(STATUS "cuda-primer: no emulator build; it needs gcc or clang, such as MinGW-w64's")
    elseif(PRIMER_CPU)
      list(APPEND PRIMER_BACKENDS cpu)
    endif()
    _primer_find_toolkit(PRIMER_NVCC)
    if(PRIMER_NVCC)
      _primer_choose_architectures("${PRIMER_NVCC}")
      set(CMAKE_CUDA_COMPILER "${PRIMER_NVCC}" CACHE FILEPATH "CUDA compiler")
      enable_language(CUDA)
      list(APPEND PRIMER_BACKENDS gpu)
    endif()
    if(NOT PRIMER_BACKENDS)
      message(FATAL_ERROR "Nothing to build: there is neither an emulator build nor a usable nvcc.")
    endif()
  endif()
endmacro()

macro(primer_add_program)
  primer_enable_languages()
  _primer_add_program(${ARGV})
endmacro()

function(_primer_add_gpu_executable target source)
  add_executable(${target} "${source}")
  set_target_properties(${target} PROPERTIES CUDA_STANDARD 17)
  list(JOIN CMAKE_CUDA_ARCHITECTURES " " architectures)
  target_compile_definitions(${target} PRIVATE "PRIMER_ARCHITECTURES=\"${architectures}\"")
  # -lineinfo lets the profilers and compute-sanitizer name lines, and costs no speed.
  target_compile_options(${target} PRIVATE -lineinfo -Wno-deprecated-gpu-targets)
  target_link_libraries(${target} PRIVATE ${CMAKE_DL_LIBS}) # for NVTX
  # nvcc may drive another compiler than the one whose OpenMP was found.
  if(OpenMP_CXX_FOUND AND CMAKE_CXX_COMPILER_ID MATCHES "GNU|MSVC" AND NOT CMAKE_CUDA_HOST_COMPILER MATCHES "clang")
    target_compile_options(${target} PRIVATE "-Xcompiler=${OpenMP_CXX_FLAGS}")
    target_link_options(${target} PRIVATE "$<$<NOT:$<BOOL:${MSVC}>>:${OpenMP_CXX_FLAGS}>")
  endif()
endfunction()

function(_primer_use_openmp target language)
  if(OpenMP_${language}_FOUND AND MINGW) # CMake's target names the DLL, and -static would not count
    target_compile_options(${target} PRIVATE -fopenmp)
    target_link_options(${target} PRIVATE -fopenmp)
  elseif(OpenMP_${language}_FOUND)
    target_link_libraries(${target} PRIVATE OpenMP::OpenMP_${language})
  endif()
endfunction()

function(_primer_add_c_executable target source)
  add_executable(${target} "${source}")
  set_target_properties(${target} PROPERTIES C_STANDARD 11)
  target_link_libraries(${target} PRIVATE $<$<BOOL:${UNIX}>:m>)
  _primer_use_openmp(${target} C)
endfunction()

function(_primer_add_program name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "GPU_ONLY;CPU_ONLY;FIRST" "SOURCE;FOLDER;SUMMARY" "")
  if(arg_UNPARSED_ARGUMENTS)
    message(FATAL_ERROR "primer_add_program(${name}): unexpected '${arg_UNPARSED_ARGUMENTS}'. "
                        "A program is one file, named after SOURCE.")
  endif()
  if(NOT arg_SOURCE)
    set(arg_SOURCE "${name}.cu")
  endif()
  if(NOT arg_FOLDER)
    set(arg_FOLDER bin)
  endif()
  cmake_path(ABSOLUTE_PATH arg_SOURCE NORMALIZE OUTPUT_VARIABLE source)
  if(arg_CPU_ONLY)
    list(REMOVE_ITEM PRIMER_BACKENDS gpu)
  endif()

  add_custom_target(${name})
  foreach(backend IN LISTS PRIMER_BACKENDS)
    set(target ${name}_${backend})
    if(source MATCHES "\\.c$")
      _primer_add_c_executable(${target} "${source}")
    elseif(backend STREQUAL "gpu")
      _primer_add_gpu_executable(${target} "${source}")
    elseif(arg_GPU_ONLY)
      _primer_add_c_executable(${target} "${PRIMER_COMMON_DIR}/devices/needsGpu.c")
      target_compile_definitions(${target} PRIVATE "PROGRAM_NAME=\"${name}\"")
    else()
      _primer_add_emulated_executable(${target} "${source}")
    endif()
    # Serves "common.h" and the textbook's "../common/common.h" alike.
    target_include_directories(${target} PRIVATE "${PRIMER_COMMON_DIR}")
    target_link_options(${target} PRIVATE $<$<BOOL:${MINGW}>:-static>)
    # The generator expression keeps Visual Studio from adding a Release folder.
    set_target_properties(${target} PROPERTIES OUTPUT_NAME ${name}
                          RUNTIME_OUTPUT_DIRECTORY "$<1:${CMAKE_BINARY_DIR}/${arg_FOLDER}/${backend}>")
    add_dependencies(${name} ${target})
    if(backend STREQUAL "cpu")
      set_property(GLOBAL APPEND PROPERTY PRIMER_CPU_TARGETS ${target})
    endif()
  endforeach()

  if(arg_SUMMARY)
    set_target_properties(${name} PROPERTIES PRIMER_SUMMARY "${arg_SUMMARY}" PRIMER_GPU_ONLY ${arg_GPU_ONLY}
                          PRIMER_SOURCE "${source}" PRIMER_FIRST ${arg_FIRST})
    set_property(GLOBAL APPEND PROPERTY PRIMER_PROGRAMS ${name})
  endif()
endfunction()
