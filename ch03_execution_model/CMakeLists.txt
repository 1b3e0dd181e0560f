primer_add_program(warpDivergence SUMMARY "The same work, branching by thread and by warp")
primer_add_program(reduceInteger SUMMARY "A sum in global memory, in four steps")
