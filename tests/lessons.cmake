# Every program against its host reference. In a pattern, "." also stands for a bracket.

get_property(programs GLOBAL PROPERTY PRIMER_PROGRAMS)
set(gpuOnly compileTargets)

# The first programs take no options.
list(REMOVE_ITEM programs hello vectorAdd timeKernel matrixAdd whichGpu)
primer_test(hello greets OUT "Hello from thread 2 of block 1" COUNT "Hello from thread" 6)
primer_test(vectorAdd adds OUT "4 blocks of 256 threads added 1000 elements: verified")
primer_test(timeKernel times OUT "verified" "events +[0-9]+.[0-9]+ ms" "README.md#timing-a-kernel")
primer_test(matrixAdd adds OUT "32 x 88 blocks of 32 x 8 threads added 1000 x 700 elements: verified")
primer_test(whichGpu describes OUT "Device 0 of [1-9]" "in a block +1024" "in a warp +32")

foreach(program IN LISTS programs)
  primer_test(${program} help RUNS --help OUT "^Usage: ${program}" "Example: ")
  primer_test(${program} version RUNS --version OUT "${program} .cuda-primer. ${PROJECT_VERSION}")
  if(program IN_LIST gpuOnly)
    primer_test(${program} needsGpu ON cpu EXIT 77 ERR "needs a GPU")
    primer_test(${program} defaults ON gpu RUNS " " --json OUT verified)
  elseif(program STREQUAL "sumArraysOnHost")
    primer_test(${program} defaults ANY_BACKEND RUNS " " --json OUT verified)
  elseif(program MATCHES "Matrix|Layouts|Time|Pipelined|peak|Functions")
    primer_test(${program} defaults LARGE OUT verified)
  else()
    primer_test(${program} defaults RUNS " " --json OUT verified)
  endif()
endforeach()

# Vectors: 1, a block - 1, a block, a block + 1, primes, and random sizes.
primer_random_sizes(random vectors 2 300000)
set(sizes 1 255 256 257 1031 ${random})
list(TRANSFORM sizes PREPEND "--json --n " OUTPUT_VARIABLE runs)
list(TRANSFORM runs APPEND " --block 256 --block 1 --block 1023" OUTPUT_VARIABLE withBlocks)
foreach(program defineGridBlock sumArrays gridStride deviceFunctions sumArraysTimer)
  primer_test(${program} shapes RUNS ${withBlocks})
endforeach()
primer_test(blockCooperation shapes RUNS ${withBlocks})
primer_test(sumArraysOnHost shapes ANY_BACKEND RUNS ${runs})
foreach(program memoryCopies transferTime peakPerformance)
  primer_test(${program} shapes RUNS "--json --n 1" "--json --n 257" "--json --n 65537")
endforeach()
primer_test(sumArraysPipelined shapes RUNS "--json --n 1" "--json --n 33" "--json --n 262145" "--json --n 1000003"
            OUT pageable pinned overlapped staged)

# Matrices: not square, both ways round.
primer_random_sizes(columns columns 2 700)
primer_random_sizes(rows rows 2 700)
set(runs "")
foreach(nx ny IN ZIP_LISTS columns rows)
  list(APPEND runs "--json --nx ${nx} --ny ${ny}")
endforeach()
foreach(shape 1x1 7x3 3x7 33x17 17x33 31x1 257x2)
  string(REPLACE x " --ny " shape ${shape})
  list(PREPEND runs "--json --nx ${shape}")
endforeach()
list(TRANSFORM runs APPEND " --block 32x16 --block 3x3 --block 1x256" OUTPUT_VARIABLE runs2D)
list(TRANSFORM runs APPEND " --block 32 --block 256 --block 7" OUTPUT_VARIABLE runs1D)
foreach(program printThreadInfo sumMatrix2D threadMap)
  primer_test(${program} shapes RUNS ${runs2D})
endforeach()
foreach(program sumMatrix1D sumMatrixMix sumMatrixTuned)
  primer_test(${program} shapes RUNS ${runs1D})
endforeach()
primer_test(compareLayouts shapes RUNS "--json --nx 1 --ny 1" "--json --nx 33 --ny 17" "--json --nx 3 --ny 1031" COUNT "\"kernel\"" 31)
primer_test(threadMap layouts RUNS "--json --layout 1d --nx 33 --ny 17 --block 32 --block 7"
            "--json --layout mix --nx 3 --ny 7 --block 32 --block 2")
primer_test(sumMatrixMix tallest RUNS "--json --nx 2 --ny 65535")
primer_test(compareLayouts pastInt32 ON gpu LARGE RUNS "--json --nx 46341 --ny 46341 --block 256 --repeat 1" COUNT "\"n\":2147488281" 4)
primer_test(sumMatrix2D pastInt32 ON gpu LARGE RUNS "--json --nx 46341 --ny 46341 --block 32x16 --repeat 1")

# What each lesson is there to show.
primer_test(helloFromGPU order OUT "before the launch.*after the launch.*from the GPU" COUNT "Hello from the GPU" 10)
primer_test(defineGridBlock rounding RUNS "--n 1000 --block 256" OUT "256 . +3 +232 . +4 +24 ")
primer_test(printIndex twoD RUNS "--grid 3x2 --block 5x3" COUNT "threadIdx" 90
            OUT "threadIdx .4, 2, 0. blockIdx .2, 1, 0. blockDim .5, 3, 1. gridDim .3, 2, 1.")
primer_test(printIndex threeD RUNS "--grid 2x3 --block 4x5" "--grid 2x3x2 --block 1x5x2" COUNT "threadIdx" 120)
primer_test(printIndex everyLine RUNS "--grid 256 --block 1024" COUNT "threadIdx" 262144)
primer_test(threadId nineCases OUT "block .2, 0, 0., thread .5, 0, 0. is 2 . 8 . 5 = 21" "3D grid 2x3x4, 3D block" COUNT verified 9)
primer_test(sumArrays threeLaunches RUNS "--n 32 --block 8 --block 32 --block 1" OUT "grid 4, block 8" "grid 1, block 32" "grid 32, block 1")
primer_test(sumArrays gridTooSmall RUNS "--n 32 --grid 2 --block 8" "--n 32 --grid 2 --block 8 --json" EXIT 1
            ERR "16 of 32 elements differ" "grid is too small.*--grid 4")
primer_test(gridStride serial RUNS "--grid 1 --block 1" OUT "thread 0 adds 100000")
primer_test(memoryCopies kinds OUT HostToHost HostToDevice DeviceToHost DeviceToDevice Default cudaMemset COUNT verified 5)
primer_test(printThreadInfo nineteen RUNS "--nx 8 --ny 6 --block 4x2" OUT "= .3, 2. -. idx 19 -. value 19" COUNT "value" 48)
primer_test(peakPerformance k10 RUNS "--chips 2 --sms 8 --lanes 192 --clock 745 --bus 256 --memory-clock 2500"
            OUT "4.58 TFLOP/s" "= 320 GB/s" "14.3 FLOP a byte")
primer_test(sumMatrix2D csv RUNS "--csv --nx 7 --ny 3 --block 4x2 --block (2,4)" COUNT "sumMatrixOnGPU2D" 2
            OUT "^program,backend,device,verified,format,kernel,grid,block,n,nx,ny,kernel_ms," ",2x2x1,4x2x1,21,7,3,")
primer_test(compareLayouts reasons RUNS "--nx 4096 --ny 512 --block 1x32 --block 32 --block 12x12 --repeat 1"
            OUT "1x32[^\n]*uncoalesced" "1d [^\n]*too few threads" "mix [^\n]*tiny blocks" "12x12[^\n]*partial warps")
primer_test(compareLayouts leavesOut RUNS "--nx 2 --ny 65536 --block 32" ERR "left out mix" OUT "2 of 2 verified")
primer_test(sumArraysTimer firstLaunchOnce RUNS "--n 1031 --block 32 --block 64 --block 128" COUNT "first launch" 1)
primer_test(sumArraysTimer firstLaunchRecords ON gpu RUNS "--json --n 1031 --block 32 --block 64 --block 128"
            COUNT "\"first_launch_ms\":null" 2)
foreach(program sumArraysTimer transferTime sumArraysPipelined peakPerformance)
  primer_test(${program} recordedRun ON cpu RUNS "--n 33" OUT "no times.*ch02_timing/README.md#[a-z-]+\r?\n$")
endforeach()
foreach(program sumMatrix2D sumMatrix1D sumMatrixMix sumMatrixTuned compareLayouts)
  primer_test(${program} recordedRun ON cpu RUNS "--nx 3 --ny 3" OUT "no times.*ch02_matrix_layouts/README.md#[a-z-]+\r?\n$")
endforeach()
primer_test(compileTargets jit ON gpu RUNS --json ENV CUDA_FORCE_PTX_JIT=1 CUDA_CACHE_DISABLE=1)
primer_test(sumArrays ignoresHiddenGpus ON cpu ENV CUDA_VISIBLE_DEVICES=-1 OUT "CPU emulator.*verified")

# Requests and sectors, as Nsight Compute counted them.
function(test_loads case arguments idle requests sectors)
  primer_test(threadMap loads.${case} RUNS "--json ${arguments}"
              OUT "\"idle_threads\":${idle},\"load_requests\":${requests},\"load_sectors\":${sectors}}")
endfunction()
test_loads(small "--nx 12 --ny 9 --block 3x3" 0 24 90)
test_loads(rows "--nx 64 --ny 64 --block 32x8" 0 256 1024)
test_loads(columns "--nx 64 --ny 64 --block 1x32" 0 256 8192)
test_loads(mix "--layout mix --nx 100 --ny 7 --block 32" 196 56 200)
primer_test(threadMap bySm ON gpu RUNS "--by sm" OUT "the SM that ran its block")
