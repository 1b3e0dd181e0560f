# cmake --install and CPack. Nothing installed names an absolute path, so the tree can be moved.
include(CMakePackageConfigHelpers)

get_property(programs GLOBAL PROPERTY PRIMER_PROGRAMS)
foreach(backend IN LISTS PRIMER_BACKENDS)
  list(TRANSFORM programs APPEND _${backend} OUTPUT_VARIABLE targets)
  install(TARGETS ${targets} DESTINATION bin/${backend})
endforeach()

# primer-nvcc looks for its parts in these places, starting from its own.
if(cpu IN_LIST PRIMER_BACKENDS)
  install(TARGETS primer_nvcc DESTINATION bin)
  foreach(part cuda_rewrite cuda_emulator cuda_checker cuda_map cuda_counters)
    if(TARGET ${part})
      install(TARGETS ${part} DESTINATION lib/cuda-primer)
    endif()
  endforeach()
endif()

# The emulator also goes as source, so that a course builds it with the compiler of its own programs.
install(DIRECTORY common emulator maps DESTINATION include/cuda-primer)
write_basic_package_version_file(cuda-primer-config-version.cmake COMPATIBILITY AnyNewerVersion ARCH_INDEPENDENT)
install(FILES cmake/Architectures.cmake cmake/Emulator.cmake cmake/Primer.cmake cmake/Toolkit.cmake
              cmake/cuda-primer-config.cmake "${PROJECT_BINARY_DIR}/cuda-primer-config-version.cmake"
        DESTINATION share/cmake/cuda-primer)
install(DIRECTORY docs DESTINATION share/doc/cuda-primer)
install(FILES README.md DESTINATION share/doc/cuda-primer)

if(WIN32)
  set(CPACK_GENERATOR ZIP)
else()
  set(CPACK_GENERATOR TGZ)
endif()
set(CPACK_SOURCE_GENERATOR TGZ)
set(CPACK_SOURCE_IGNORE_FILES "/\\.git/" "/build[^/]*/" "/my-exercises/")
set(CPACK_VERBATIM_VARIABLES ON)
include(CPack)
