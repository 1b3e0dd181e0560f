# Tests of the scripts and of the build itself, one for each class in the test_*.py files.
# A class whose name ends in OnGpu needs one. A build with sanitizers runs those that feed the tools
# bad input, or put an observer to work.
set(sanitized "^scripts\\.(fuzz\\.|checker\\.Faults|cures\\.Profiler|counters\\.WithGcc|profile\\.OnEmulator|maps\\.Own|ceilings\\.)")
find_package(Python3 3.9 QUIET COMPONENTS Interpreter)
if(NOT Python3_FOUND OR NOT UNIX OR NOT cpu IN_LIST PRIMER_BACKENDS)
  primer_skipped_test(scripts.everything "needs Python 3.9, bash and an emulator build")
  return()
endif()

if(PRIMER_SANITIZE)
  set(label sanitized)
endif()

file(GLOB files CONFIGURE_DEPENDS test_*.py)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${files})
foreach(file IN LISTS files)
  cmake_path(GET file STEM module)
  string(REPLACE test_ "" subject ${module})
  file(STRINGS "${file}" classes REGEX "^class [A-Za-z0-9]+\\(.*Case\\):")
  list(TRANSFORM classes REPLACE "class ([A-Za-z0-9]+).*" "\\1")
  foreach(class IN LISTS classes)
    set(kind scripts)
    if(class MATCHES "OnGpu$")
      set(kind gpu)
    endif()
    set(name ${kind}.${subject}.${class})
    if(PRIMER_SANITIZE AND NOT (name MATCHES "${sanitized}" AND (TARGET cuda_checker OR subject STREQUAL "fuzz")))
      continue()
    endif()
    add_test(NAME ${name} COMMAND Python3::Interpreter -B "${CMAKE_CURRENT_SOURCE_DIR}/support.py" ${module}.${class})
    # COST starts these slower tests first.
    set_tests_properties(${name} PROPERTIES LABELS "${kind};${label}" SKIP_RETURN_CODE 77 TIMEOUT 900 COST 10
      ENVIRONMENT "PRIMER_BUILD_DIR=${CMAKE_BINARY_DIR};PRIMER_NO_BUILD=1;PRIMER_REQUIRE_GPU=$<BOOL:${PRIMER_REQUIRE_GPU}>;PRIMER_SANITIZE=$<BOOL:${PRIMER_SANITIZE}>")
    if(kind STREQUAL "gpu")
      # Nsight Compute cannot count while another process uses the GPU.
      if(class MATCHES "Counters|Compute")
        primer_uses_gpu(${name} ALONE)
      else()
        primer_uses_gpu(${name} SMALL)
      endif()
    endif()
  endforeach()
endforeach()
