primer_lesson(streamOverlap SANITIZED SMALL "--n 1031 --repeat 1")
primer_runs(runs "--repeat 1" 1 2 5 1023 1025 4099)
primer_test(streamOverlap shapes RUNS ${runs} OUT oneStream streamPerChunk kernelInDefault streamPerStage)
primer_test(streamOverlap turns ON cpu RUNS "--n 1031"
            OUT "oneStream: 12 turns" "streamPerChunk: 3 turns" "kernelInDefault: 9 turns" "streamPerStage: 6 turns")
primer_refuses(streamOverlap svg "--n 5 --svg no/such/folder.svg" "cannot write 'no/such/folder.svg'")
primer_past_int32(streamOverlap "--n 2147483659")

primer_lesson(graphLaunch SMALL "--n 257 --launches 20 --repeat 1")
primer_runs(runs "--repeat 1 --launches 7" ${VECTOR_SIZES})
primer_test(graphLaunch shapes RUNS ${runs} "--json --n 3 --launches 1" "--json --n 3 --launches 3000 --repeat 1" OUT graph)
primer_refuses(graphLaunch launches "--launches 0" "the limit is 1 to 100000")
primer_past_int32(graphLaunch "--n 2147483659 --launches 2")
