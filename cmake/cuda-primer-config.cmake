# What find_package(cuda-primer) reads, from share/cmake/cuda-primer of an installation.
if(CMAKE_VERSION VERSION_LESS 3.25)
  message(FATAL_ERROR "cuda-primer needs CMake 3.25 or newer; this is ${CMAKE_VERSION}.")
endif()
cmake_policy(VERSION 3.25)
file(REAL_PATH "${CMAKE_CURRENT_LIST_DIR}/../../../include/cuda-primer/common" _primer_common)
set(PRIMER_COMMON_DIR "${_primer_common}" CACHE INTERNAL "")
include("${CMAKE_CURRENT_LIST_DIR}/Primer.cmake")
