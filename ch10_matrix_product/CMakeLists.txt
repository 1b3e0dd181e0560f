primer_add_program(matmul SUMMARY "The matrix product in four steps, from naive to tiles in registers")
primer_add_program(matmulTuned SUMMARY "The matrix product at the speed of cuBLAS")
