# Machines that are not at hand: the samples' own code, over a runtime that is told what to answer.
primer_add_program(brokenMachine CPU_ONLY FOLDER tests/bin)

function(machine case environment status)
  primer_test(brokenMachine ${case} ON cpu ENV ${environment} EXIT ${status} ERR ${ARGN})
endfunction()

set(emulator "scripts/run.sh --cpu selectDevice")
machine(noDriver "COUNT_ERROR=35;DRIVER=0" 77 "No NVIDIA driver is installed.*CUDA 13.0" "${emulator}")
machine(oldDriver "COUNT_ERROR=35;DRIVER=12020" 77 "older than the runtime: it supports CUDA 12.2.*built with CUDA 13.0" "${emulator}")
machine(otherArchitecture "LAUNCH_ERROR=209;CAPABILITY=90" 3 "compute capability 9.0.*-DCMAKE_CUDA_ARCHITECTURES=90")
machine(newerPtx "LAUNCH_ERROR=222;CAPABILITY=86;DRIVER=12040" 3 "PTX .CUDA 13.0. is newer.*driver .CUDA 12.4." "-DCMAKE_CUDA_ARCHITECTURES=86")
machine(droppedGpu "LAUNCH_ERROR=209;CAPABILITY=61" 3 "sm_61., which CUDA 13.0 has dropped.*CUDA 12.9 is the last")
machine(hiddenByIndex "COUNT_ERROR=100;CUDA_VISIBLE_DEVICES=7" 77 "CUDA_VISIBLE_DEVICES='7' does not start with a GPU")
machine(hiddenByRepeat "COUNT_ERROR=101;CUDA_VISIBLE_DEVICES=0,0" 77 "CUDA_VISIBLE_DEVICES='0,0' names a GPU twice")
machine(partlyHidden "CUDA_VISIBLE_DEVICES=0,9,1" 0 "shows 1 GPU: CUDA stopped reading at '9,1'")
machine(misspelt "CUDA_VISIBLE_DEVICE=1" 0 "CUDA_VISIBLE_DEVICE='1' has no effect")

# Device i has 10, 30, 20 SMs and 100, 200, 300 GB/s.
primer_test(brokenMachine selectDevice.bySms ON cpu ENV DEVICES=3 OUT "Ran on device 1, chosen by sms: verified")
primer_test(brokenMachine selectDevice.byBandwidth ON cpu ENV DEVICES=3 RUNS "--by bandwidth" OUT "Ran on device 2")
primer_test(brokenMachine selectDevice.byUser ON cpu ENV DEVICES=3 RUNS "--device 0" OUT "Ran on device 0, chosen by you")
