include(Support.cmake)

include(lessons.cmake)
include(badInput.cmake)
add_subdirectory(unit)
add_subdirectory(runtime)
add_subdirectory(frontend)
add_subdirectory(injected)
add_subdirectory(released)
add_subdirectory(scripts)
if(PRIMER_BENCHMARKS)
  add_subdirectory(benchmarks)
endif()

if(PRIMER_SANITIZE AND TARGET errorHandling_cpu) # its kernel writes through NULL on purpose
  target_compile_options(errorHandling_cpu PRIVATE -fno-sanitize=null)
endif()

add_test(NAME source.kernelCopies
         COMMAND "${CMAKE_COMMAND}" "-DROOT=${PROJECT_SOURCE_DIR}" -P "${CMAKE_CURRENT_SOURCE_DIR}/kernelCopies.cmake")

add_test(NAME source.embeddedPage COMMAND "${CMAKE_COMMAND}" -DCHECK=ON -P "${PROJECT_SOURCE_DIR}/maps/page/embed.cmake")

if(NOT gpu IN_LIST PRIMER_BACKENDS)
  primer_skipped_test(gpu.everything "there is no GPU build")
endif()

option(PRIMER_SANITIZER_TESTS "Also run the samples under compute-sanitizer" OFF)
if(PRIMER_SANITIZER_TESTS)
  include(sanitizer.cmake)
endif()
