primer_add_program(stencil1D SUMMARY "A moving sum: edges, a halo, and reuse in shared memory")
primer_add_program(blurImage SUMMARY "A 5 x 5 blur of your own picture, with constant memory and a tile")
primer_add_program(blurTuned SUMMARY "The blur at nearly the speed of a copy")
