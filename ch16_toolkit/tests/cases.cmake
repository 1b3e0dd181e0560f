primer_lesson(slowProgram COOPERATES SANITIZED SMALL "--n 67 --rounds 2 --repeat 1")
primer_runs(runs "--repeat 1 --rounds 7" 1 2 31 256 257)
primer_test(slowProgram sizes RUNS ${runs} OUT mended noGaps coalesced)
primer_refuses(slowProgram side "--n 2^21" "the limit is 1048576")

primer_lesson(libraries SMALL "--n 1031 --repeat 1")
primer_runs(runs "--repeat 1" 1 2 257 16387)
primer_test(libraries sizes RUNS ${runs} OUT compaction sort)

primer_lesson(unifiedMemory EMULATED)
primer_test(unifiedMemory runs ON cpu OUT "^0 of 1000 elements are wrong")
