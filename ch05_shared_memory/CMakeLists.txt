primer_add_program(transposeShared SUMMARY "A tile, its bank conflicts, and padding")
primer_add_program(reduceShared SUMMARY "The sum in shared memory, then with warp shuffles")
primer_add_program(reduceTuned SUMMARY "The sum at the speed of CUB")
primer_add_program(transposeTuned SUMMARY "The transpose at the speed of cuBLAS")
