# Flags for this project's own code. A course's programs do not get them.
if(NOT MSVC)
  add_compile_options("$<$<COMPILE_LANGUAGE:C,CXX>:-Wall;-Wextra>"
                      "$<$<COMPILE_LANGUAGE:CUDA>:-Xcompiler=-Wall,-Wextra>")
endif()
set(CMAKE_COMPILE_WARNING_AS_ERROR ${PRIMER_WERROR})

if(PRIMER_SANITIZE)
  set(sanitizers -fsanitize=address,undefined -fno-sanitize-recover=all)
  add_compile_options("$<$<COMPILE_LANGUAGE:C,CXX>:${sanitizers};-O1;-g1>")
  add_link_options(${sanitizers})
endif()
