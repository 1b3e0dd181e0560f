product_runs(runs 1x1x1 7x3x5 33x65x17 261x131x67 256x128x64 16x16x160 1x1x2003)

primer_lesson(matmulTensor COOPERATES SANITIZED SMALL "--nx 67 --ny 35 --nk 107 --repeat 1")
primer_lesson(matmulMma COOPERATES SMALL "--nx 67 --ny 35 --nk 207 --repeat 1")
primer_lesson(matmulHopperSteps SMALL "--nx 67 --ny 135 --nk 330 --repeat 1")
primer_lesson(matmulHopper SANITIZED SMALL "--nx 300 --ny 140 --nk 600 --repeat 1 --tile 128x256 --splits 2")
foreach(program matmulTensor matmulMma matmulHopperSteps matmulHopper)
  primer_test(${program} shapes RUNS ${runs})
  primer_test(${program} large ON gpu RUNS ${largeProducts})
  primer_past_int32(${program} "${pastInt32Products}")
endforeach()

planned_runs(runs 128x256 128x192 128x128 64x128 64x64)
primer_test(matmulHopper plans RUNS ${runs})
# More tiles than the emulator has SMs, in more than one band.
primer_test(matmulHopperSteps rounds RUNS "--json --repeat 1 --nx 260 --ny 2600 --nk 16")
primer_test(matmulHopper rounds RUNS "--json --repeat 1 --nx 130 --ny 1100 --nk 300 --tile 64x64 --splits 2")
