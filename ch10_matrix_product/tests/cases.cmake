# Runs for each shape NXxNYxNK.
function(product_runs result)
  list(TRANSFORM ARGN REPLACE "^([0-9]+)x([0-9]+)x([0-9]+)$" "--json --repeat 1 --nx \\1 --ny \\2 --nk \\3")
  set(${result} "${ARGN}" PARENT_SCOPE)
endfunction()

product_runs(productRuns 1x1x1 7x3x5 33x65x17 131x127x67 128x128x64 132x5x20 4x130x4 257x1x9 1x257x9 1x1x10007 259x261x130)
product_runs(largeProducts 1021x1031x1033 4096x512x2048 1x600011x3 600011x1x3 4096x1x4096 1x4096x4096
             256x256x65536)

# Each tiling is tried with aligned rows and without, on whole sums and on split ones.
function(planned_runs result)
  product_runs(shapes 132x68x200 131x129x259 260x5x520)
  set(runs "")
  foreach(tile IN LISTS ARGN)
    foreach(splits 1 3)
      list(TRANSFORM shapes APPEND " --tile ${tile} --splits ${splits}" OUTPUT_VARIABLE own)
      list(APPEND runs ${own})
    endforeach()
  endforeach()
  set(${result} "${runs}" PARENT_SCOPE)
endfunction()

set(pastInt32Products "--nx 46349 --ny 46337 --nk 3")

primer_lesson(matmul COOPERATES SANITIZED SMALL "--nx 67 --ny 35 --nk 41 --repeat 1")
primer_lesson(matmulTuned COOPERATES SMALL "--nx 131 --ny 35 --nk 21 --repeat 1 --tile 128x128 --splits 2")
foreach(program matmul matmulTuned)
  primer_test(${program} shapes RUNS ${productRuns} OUT "nk.:[0-9]" gflops)
  primer_test(${program} large ON gpu RUNS ${largeProducts})
  primer_past_int32(${program} "${pastInt32Products}")
endforeach()
primer_test(matmulTuned longFactors ON gpu LARGE LABEL pastInt32 RUNS "--json --repeat 1 --nx 4 --ny 46349 --nk 46340"
            "--json --repeat 1 --nx 46349 --ny 3 --nk 46337")
primer_refuses(matmul nk "--nk 2^25" "the limit is 1 to 16777216")

planned_runs(runs 128x128 64x128 64x64 128x32 32x64 16x128 1x128 1x32 4x1)
primer_test(matmulTuned plans RUNS ${runs})
primer_test(matmulTuned manyParts RUNS "--nx 5 --ny 3 --nk 1003 --repeat 1 --tile 128x128 --splits 21" OUT verified "--splits 21,")
primer_test(matmulTuned chooses.rowVector RUNS "--nx 4096 --ny 1 --nk 1024 --repeat 1" OUT verified "--tile 1x[0-9]")
primer_test(matmulTuned chooses.columnVector RUNS "--nx 1 --ny 4096 --nk 1024 --repeat 1" OUT verified "--tile 4x1")
primer_test(matmulTuned chooses.longSums RUNS "--nx 64 --ny 64 --nk 8192 --repeat 1" OUT verified "--splits [1-9][0-9]")
primer_refuses(matmulTuned tile "--tile 12x12 --nx 4 --ny 4 --nk 4" "expected 128x128, 64x128, .* or 4x1")
primer_refuses(matmulTuned splits "--splits 513 --nx 4 --ny 4 --nk 4" "the limit is 1 to 512")
