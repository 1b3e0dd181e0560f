# The parts of common/ that need no CUDA, compiled as C11.
foreach(test parsing helpers records)
  primer_add_program(${test} SOURCE ${test}.c CPU_ONLY FOLDER tests/bin)
  if(TARGET ${test}_cpu)
    set_target_properties(${test}_cpu PROPERTIES C_EXTENSIONS OFF)
  endif()
endforeach()

primer_test(parsing properties ON cpu)
primer_test(helpers properties ON cpu RUNS "'${CMAKE_CURRENT_SOURCE_DIR}/machines'"
            ERR "2 of 4 elements differ. The first is .1.: host 1, device 1.00000012")
primer_test(records json ON cpu RUNS json OUT [["text":"=1,\\u0022a\\u005c\\u000a","none":null,"shape":.3,2,1.}]])
primer_test(records csv ON cpu RUNS csv OUT "text,none,shape.*,\"'=1,\"\"a\\\\\r?\n\",,3x2x1" COUNT "program," 1)
