primer_add_program(atomicCount SUMMARY "The lost update, what contention costs, and a maximum from atomicCAS")
primer_add_program(floatSum SUMMARY "Why a sum of floats depends on its order, and what to tolerate")
primer_add_program(histogram SUMMARY "256 bins: in global memory, in shared memory, and coarsened")
primer_add_program(histogramTuned SUMMARY "The histogram at the speed of memory")
