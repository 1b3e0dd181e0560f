primer_runs(runs "--repeat 1" 1x1 1x9 7x5 33x17 63x35 128x17 129x3 257x9 512x4 513x4 4099x5 10240x2 10241x2
            16384x2 16385x4 20011x2 40009x3)
foreach(program softmax softmaxTuned layerNorm)
  primer_lesson(${program} COOPERATES LARGE SMALL "--nx 1031 --ny 5 --repeat 1")
  primer_test(${program} shapes RUNS ${runs})
  primer_test(${program} longRows RUNS "--json --repeat 1 --nx 4000037 --ny 4")
  primer_past_int32(${program} "--nx 46349 --ny 46337")
endforeach()
# On the emulator and on a T4, these are the longest rows that a block holds. The next are an H100's.
primer_test(softmaxTuned sharedRows RUNS "--repeat 1 --nx 32512 --ny 3" OUT verified "shared memory hold")
primer_test(softmaxTuned longestHeldRows ON gpu RUNS "--repeat 1 --nx 74240 --ny 32" OUT verified)
# Four rows for each SM.
primer_test(softmaxTuned manyLongRows ON cpu RUNS "--repeat 1 --nx 32513 --ny 160" OUT verified "reads each row twice")
primer_test(softmaxTuned manyLongRows ON gpu RUNS "--repeat 1 --nx 74241 --ny 800" OUT verified "reads each row twice")
primer_test(softmax overflows RUNS "--overflow --nx 100 --ny 4 --repeat 1" EXIT 1 OUT "softmaxUnshifted.*WRONG" ERR "on purpose")

primer_lesson(attention COOPERATES SANITIZED SMALL "--nx 19 --ny 67 --repeat 1")
primer_runs(runs "--repeat 1" 1x1 128x1 1x33 7x5 64x128 65x129 128x67 17x263)
primer_test(attention shapes RUNS ${runs} OUT attentionSeparate attentionFused "scratch_bytes.:0")
primer_test(attention repeatingTerms RUNS "--json --repeat 1 --nx 3 --ny 2500 --heads 1")
primer_test(attention pastInt32 ON gpu LARGE LABEL pastInt32 RUNS "--json --repeat 1 --nx 2 --ny 46349 --heads 1")
primer_refuses(attention token "--nx 129" "the limit is 128")
