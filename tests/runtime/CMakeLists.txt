# The same tests run on the emulator and on the GPU, so that the two cannot drift apart.
primer_add_program(behaviour FOLDER tests/bin)
primer_add_program(language FOLDER tests/bin)

foreach(case launches allocation copies streams hostPointer)
  primer_test(behaviour ${case} RUNS ${case} OUT "expectations hold")
endforeach()
primer_test(behaviour assertion RUNS assertion ERR "block: .0,0,0., thread: .3,0,0. Assertion `threadIdx.x != 3` failed")
primer_test(behaviour printOrder RUNS printOrder OUT "^before\r?\nafter\r?\nkernel 0\r?\nsynchronised")
primer_test(behaviour printLost RUNS printLost OUT "^host only" COUNT "kernel" 0)
primer_test(behaviour printOverflow RUNS printOverflow OUT "kernel" FEWER_LINES_THAN 65536)
primer_test(behaviour checkMacro RUNS checkMacro EXIT 3
            ERR "behaviour.cu:[0-9]+: cudaMalloc.&d_huge, HUGE_BYTES. failed with cudaErrorMemoryAllocation: out of memory" "bytes free")
primer_test(language features OUT "expectations hold")
