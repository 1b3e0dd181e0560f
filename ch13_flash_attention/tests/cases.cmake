set(runs "")
foreach(width 64 128)
  foreach(shape "--ny 1" "--ny 17 --causal" "--ny 128 --heads 1" "--ny 129 --heads 1 --causal" "--ny 65 --heads 6 --kv-heads 2"
                "--ny 300 --heads 1" "--ny 384 --heads 2 --kv-heads 1 --causal")
    list(APPEND runs "--json --repeat 1 --nx ${width} ${shape}")
  endforeach()
endforeach()

primer_lesson(oneTile COOPERATES)
primer_test(oneTile runs OUT "^0 of 256 elements are wrong")
primer_lesson(attentionTensor COOPERATES SMALL "--nx 128 --ny 131 --heads 1 --causal --repeat 1")
primer_lesson(attentionHopper SANITIZED SMALL "--nx 64 --ny 260 --heads 1 --causal --repeat 1")
foreach(program attentionTensor attentionHopper)
  primer_test(${program} shapes RUNS ${runs})
  primer_test(${program} large ON gpu RUNS "--json --repeat 1 --nx 128 --ny 16384 --heads 16 --kv-heads 4 --causal"
              "--json --repeat 1 --nx 64 --ny 1021 --heads 512" "--json --repeat 1 --nx 64 --ny 100003 --heads 1")
  primer_refuses(${program} width "--nx 96" "64 or 128")
  primer_refuses(${program} groups "--heads 6 --kv-heads 4" "must divide the 6 heads")
endforeach()
# The last group of heads is cut short.
primer_test(attentionTensor turns RUNS "--json --repeat 1 --nx 64 --ny 130 --heads 11 --kv-heads 1 --causal")
# More jobs than the emulator has SMs.
primer_test(attentionHopper rounds RUNS "--json --repeat 1 --nx 64 --ny 9 --heads 45"
            "--json --repeat 1 --nx 64 --ny 257 --heads 29 --kv-heads 1 --causal")
