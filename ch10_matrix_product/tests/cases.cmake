# Runs for each shape NXxNYxNK.
function(product_runs result)
  list(TRANSFORM ARGN REPLACE "^([0-9]+)x([0-9]+)x([0-9]+)$" "--json --repeat 1 --nx \\1 --ny \\2 --nk \\3")
  set(${result} "${ARGN}" PARENT_SCOPE)
endfunction()

product_runs(productRuns 1x1x1 7x3x5 33x65x17 131x127x67 128x128x64 132x5x20 4x130x4 257x1x9 1x257x9 1x1x10007)
product_runs(largeProducts 1021x1031x1033 4096x512x2048 1x600011x3 600011x1x3)
set(pastInt32Products "--nx 46349 --ny 46337 --nk 3")

primer_lesson(matmul COOPERATES SANITIZED SMALL "--nx 67 --ny 35 --nk 41 --repeat 1")
primer_lesson(matmulTuned COOPERATES SMALL "--nx 131 --ny 35 --nk 21 --repeat 1")
foreach(program matmul matmulTuned)
  primer_test(${program} shapes RUNS ${productRuns} OUT "nk.:[0-9]" gflops)
  primer_test(${program} large ON gpu RUNS ${largeProducts})
  primer_past_int32(${program} "${pastInt32Products}")
endforeach()
primer_test(matmulTuned longFactors ON gpu LARGE LABEL pastInt32 RUNS "--json --repeat 1 --nx 4 --ny 46349 --nk 46340"
            "--json --repeat 1 --nx 46349 --ny 3 --nk 46337")
primer_refuses(matmul nk "--nk 2^25" "the limit is 1 to 16777216")
