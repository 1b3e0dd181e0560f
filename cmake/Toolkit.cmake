# Finds an nvcc that works, or says why there is none.
include_guard(GLOBAL)

# A link named nvcc may lead to the emulator's driver.
function(_primer_is_real_nvcc result candidate)
  execute_process(COMMAND "${CMAKE_COMMAND}" -E env PRIMER_IDENTIFY=1 "${candidate}" --version
                  OUTPUT_VARIABLE banner ERROR_QUIET)
  if(banner MATCHES "^primer-nvcc")
    set(${result} FALSE PARENT_SCOPE)
  endif()
endfunction()

function(_primer_locate_nvcc result)
  set(chosen "${CMAKE_CUDA_COMPILER}")
  if(NOT chosen)
    set(chosen "$ENV{CUDACXX}")
  endif()
  if(chosen)
    find_program(nvcc NAMES "${chosen}" NO_CACHE VALIDATOR _primer_is_real_nvcc)
  else()
    file(GLOB versioned /usr/local/cuda-* /opt/cuda-* /opt/nvidia/hpc_sdk/*/*/compilers
         "$ENV{ProgramFiles}/NVIDIA GPU Computing Toolkit/CUDA/v*")
    list(SORT versioned COMPARE NATURAL ORDER DESCENDING)
    find_program(nvcc nvcc NO_CACHE PATH_SUFFIXES bin VALIDATOR _primer_is_real_nvcc
                 HINTS ${CUDAToolkit_ROOT} ENV CUDAToolkit_ROOT
                 PATHS ENV CUDA_HOME ENV CUDA_PATH ENV CONDA_PREFIX /usr/local/cuda /opt/cuda /usr/lib/cuda ${versioned})
  endif()
  set(${result} "${nvcc}" PARENT_SCOPE)
endfunction()

# Sets `result` to what is wrong with this nvcc, or to "". enable_language would stop CMake instead.
function(_primer_try_nvcc nvcc result)
  set(${result} "" PARENT_SCOPE)
  set(host "${CMAKE_CUDA_HOST_COMPILER}")
  if(DEFINED ENV{CUDAHOSTCXX})
    set(host "$ENV{CUDAHOSTCXX}")
  endif()
  if(PRIMER_NVCC_WORKS STREQUAL "${nvcc} ${host}")
    return()
  endif()

  execute_process(COMMAND "${nvcc}" --version OUTPUT_VARIABLE banner ERROR_QUIET)
  if(banner MATCHES "release (([0-9]+)\\.[0-9]+)" AND CMAKE_MATCH_2 LESS 12)
    set(${result} "${nvcc} is CUDA ${CMAKE_MATCH_1}, and this project needs CUDA 12 or 13. \
A Linux distribution's own package is often this old. Install a newer toolkit from NVIDIA or conda-forge, \
with a driver of version 525 or later, and choose it with -DCMAKE_CUDA_COMPILER=/path/to/nvcc." PARENT_SCOPE)
    return()
  endif()
  # Visual Studio's compiler is on the path only inside the build.
  if(CMAKE_GENERATOR MATCHES "Visual Studio")
    return()
  endif()

  set(probe "${CMAKE_BINARY_DIR}/CMakeFiles/primer_probe")
  file(WRITE "${probe}.cu" "__global__ void probe() {}\n")
  separate_arguments(flags NATIVE_COMMAND "${CMAKE_CUDA_FLAGS} $ENV{CUDAFLAGS}")
  if(host)
    list(APPEND flags -ccbin "${host}")
  endif()
  execute_process(COMMAND "${nvcc}" ${flags} -c "${probe}.cu" -o "${probe}.o"
                  RESULT_VARIABLE failed OUTPUT_VARIABLE log ERROR_VARIABLE log)
  if(NOT failed)
    set(PRIMER_NVCC_WORKS "${nvcc} ${host}" CACHE INTERNAL "")
    return()
  endif()
  if(log MATCHES "[^\n]*(unsupported|error|fatal)[^\n]*")
    set(log "${CMAKE_MATCH_0}")
  endif()
  set(${result} "${nvcc} cannot compile with this host compiler:\n  ${log}\n\
Give it one that it supports, for example with -DCMAKE_CUDA_HOST_COMPILER=g++-12." PARENT_SCOPE)
endfunction()

# Sets `result` to nvcc's path, or to "" if the build goes on without one.
function(_primer_find_toolkit result)
  set(${result} "" PARENT_SCOPE)
  string(TOUPPER "${PRIMER_GPU}" wanted)
  if(NOT wanted MATCHES "^(AUTO|ON|OFF|TRUE|FALSE|YES|NO|1|0)$")
    message(FATAL_ERROR "PRIMER_GPU is '${PRIMER_GPU}'; expected AUTO, ON or OFF.")
  endif()
  if(NOT wanted AND PRIMER_REQUIRE_GPU)
    message(FATAL_ERROR "PRIMER_REQUIRE_GPU=ON needs the GPU build, but PRIMER_GPU is OFF.")
  elseif(NOT wanted)
    return()
  endif()

  _primer_locate_nvcc(found)
  if(MINGW)
    set(problem "nvcc on Windows needs Visual Studio's compiler, not MinGW's.")
  elseif(NOT found)
    set(problem "nvcc was not found. For a GPU, install the CUDA Toolkit 12 or 13, or set \
-DCMAKE_CUDA_COMPILER=/path/to/nvcc.")
  else()
    _primer_try_nvcc("${found}" problem)
  endif()
  set(PRIMER_GPU_PROBLEM "${problem}" PARENT_SCOPE)

  if(NOT problem)
    set(${result} "${found}" PARENT_SCOPE)
  elseif(PRIMER_REQUIRE_GPU OR NOT wanted STREQUAL "AUTO")
    message(FATAL_ERROR "${problem}")
  elseif(found AND NOT MINGW)
    message(WARNING "${problem}\nBuilding for the CPU emulator only.")
  else()
    message(STATUS "cuda-primer: building for the CPU emulator only. ${problem}")
  endif()
endfunction()
