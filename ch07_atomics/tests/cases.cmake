primer_lesson(atomicCount COOPERATES SMALL "--n 5003 --repeat 1")
primer_runs(runs "--repeat 1 --block 32 --block 1024" ${VECTOR_SIZES})
primer_test(atomicCount shapes RUNS ${runs} "--json --n 1 --seed 2" "--json --n 1 --seed 3" COUNT countRacy 0)
primer_test(atomicCount racy ON gpu RUNS --racy EXIT 1 OUT "countRacy .*WRONG" ERR "wrong on purpose")
primer_test(atomicCount racy ON cpu RUNS "--racy --n 1000" OUT countRacy ERR "wrong on purpose.*right here by luck")
primer_past_int32(atomicCount "--n 2147483659")

primer_lesson(floatSum COOPERATES SMALL "--n 5003")
primer_runs(runs "" ${VECTOR_SIZES} 2 65537)
primer_test(floatSum shapes RUNS ${runs} OUT sumInOrder sumWithAtomics sumPairwise)
primer_test(floatSum stalls ON gpu RUNS "--n 2^26 --stall" EXIT 1 OUT "sumInOrder +16777216.000 .*WRONG" ERR "wrong on purpose")
primer_test(floatSum pastInt32 ON gpu LARGE LABEL pastInt32 RUNS "--json --n 2147483659" COUNT sumInOrder 0 ERR "--stall shows it")

primer_lesson(histogram COOPERATES SANITIZED SMALL "--n 5003 --repeat 1")
primer_runs(runs "--repeat 1 --block 7 --block 256 --block 1000" 1 255 256 257 1031 40009)
primer_test(histogram shapes RUNS ${runs} OUT even skewed same)
primer_refuses(histogram data "--n 5 --data odd" "--data 'odd': expected even, skewed or same")
primer_past_int32(histogram "--n 2147483659 --data even")

primer_lesson(histogramTuned COOPERATES SMALL "--n 70001 --repeat 1")
primer_runs(runs "--repeat 1 --block 32 --block 1024" 1 15 16 17 1031 65537 300007)
primer_test(histogramTuned shapes RUNS ${runs} OUT even skewed same)
primer_refuses(histogramTuned block "--block 100" "a power of two, from 32 to 1024")
primer_past_int32(histogramTuned "--n 4294967311 --data same") # more than a 32-bit bin holds
