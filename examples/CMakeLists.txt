# A course's own project, as docs/cmake-and-ci.md describes it.
cmake_minimum_required(VERSION 3.25)
project(course C CXX)

if(PRIMER_URL)
  include(FetchContent)
  FetchContent_Declare(cuda-primer GIT_REPOSITORY "${PRIMER_URL}" GIT_TAG main)
  FetchContent_MakeAvailable(cuda-primer)
else()
  find_package(cuda-primer 1.0 REQUIRED)
endif()

primer_add_program(homework)
foreach(backend IN LISTS PRIMER_BACKENDS)
  target_compile_definitions(homework_${backend} PRIVATE FACTOR=3)
endforeach()
