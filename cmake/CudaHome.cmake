# The folder that `primer-nvcc --cuda-home` prints: the emulator, laid out like a CUDA Toolkit.
if(NOT TARGET cuda_emulator OR NOT UNIX)
  return()
endif()

# The other two are the targets of links. The runtime lies just above `home`.
function(_primer_lay_out_toolkit home driver headers)
  file(MAKE_DIRECTORY "${home}/bin" "${home}/lib64")
  file(CREATE_LINK "${driver}" "${home}/bin/nvcc" SYMBOLIC)
  file(CREATE_LINK "${headers}" "${home}/include" SYMBOLIC)
  file(CREATE_LINK lib64 "${home}/lib" SYMBOLIC)
  foreach(library cuda cudart cudart_static cudadevrt culibos cublas cublasLt curand nvToolsExt)
    if(APPLE)
      file(CREATE_LINK ../../libcuda_emulator.a "${home}/lib64/lib${library}.a" SYMBOLIC)
    else() # a linker script, which also brings what the runtime needs
      file(CONFIGURE OUTPUT "${home}/lib64/lib${library}.a" CONTENT "INPUT(../../libcuda_emulator.a -lm -lpthread -ldl)\n")
    endif()
  endforeach()
endfunction()

_primer_lay_out_toolkit("${PROJECT_BINARY_DIR}/tools/cuda" ../../primer-nvcc "${PROJECT_SOURCE_DIR}/emulator/include")
_primer_lay_out_toolkit("${PROJECT_BINARY_DIR}/installed/cuda" ../../../../bin/primer-nvcc ../../../include/cuda-primer/emulator/include)
if(NOT SKBUILD)
  install(DIRECTORY "${PROJECT_BINARY_DIR}/installed/cuda" DESTINATION lib/cuda-primer)
  return()
endif()

# A wheel holds no links.
file(CONFIGURE OUTPUT nvcc CONTENT "#!/bin/sh\nexec \"$(dirname \"$0\")/../../../../bin/primer-nvcc\" \"$@\"\n" @ONLY)
install(PROGRAMS "${PROJECT_BINARY_DIR}/nvcc" DESTINATION lib/cuda-primer/cuda/bin)
install(DIRECTORY emulator/include DESTINATION lib/cuda-primer/cuda)
foreach(folder lib lib64)
  install(DIRECTORY "${PROJECT_BINARY_DIR}/installed/cuda/lib64/" DESTINATION lib/cuda-primer/cuda/${folder})
endforeach()
