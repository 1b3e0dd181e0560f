# Speed is shown by these programs, never by a timed test. Their tests check results alone.
primer_add_program(emulatorSpeed CPU_ONLY)
primer_test(emulatorSpeed runs ON cpu RUNS "--n 1031" OUT verified)

if(gpu IN_LIST PRIMER_BACKENDS)
  primer_add_program(comparePeers GPU_ONLY)
  find_package(CUDAToolkit QUIET)
  if(TARGET CUDA::cublas)
    target_link_libraries(comparePeers_gpu PRIVATE CUDA::cublas)
    target_compile_definitions(comparePeers_gpu PRIVATE HAVE_CUBLAS)
  endif()
  primer_test(comparePeers runs ON gpu RUNS "--json --n 65539 --repeat 3" OUT sumMatrixOnGPUTuned cudaMemcpy)
endif()
