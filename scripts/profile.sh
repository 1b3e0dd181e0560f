#!/usr/bin/env bash
# Runs a program under a profiler. Each kernel is launched once, not repeated for a median.
#
#   scripts/profile.sh [switches] NAME|FILE.cu [options]
#
# By default Nsight Systems sums up the phases, kernels, copies and API calls.
#   --counters    Nsight Compute's hardware counters for each kernel instead
#   --keep NAME   also save the report, as NAME.nsys-rep or NAME.ncu-rep, for the graphical tools
#
# Example: scripts/profile.sh --counters sumMatrix2D --block 32x8 --block 1x32
set -euo pipefail
# shellcheck source=scripts/lib/build.sh
source "$(dirname -- "${BASH_SOURCE[0]}")/lib/build.sh"
# shellcheck source=scripts/lib/compile.sh
source "$root/scripts/lib/compile.sh"

metrics=(
    gpu__time_duration.sum
    dram__bytes_read.sum
    dram__bytes_write.sum
    dram__throughput.avg.pct_of_peak_sustained_elapsed
    l1tex__t_requests_pipe_lsu_mem_global_op_ld.sum
    l1tex__t_sectors_pipe_lsu_mem_global_op_ld.sum
    sm__warps_active.avg.pct_of_peak_sustained_active
)

with_nsys() {
    "$profiler" profile --trace=cuda,nvtx --sample=none --cpuctxsw=none --output "$work/report" "$@" |
        sed -E '/^(Collecting data|Generat|[[:space:]]*\/.*report\.)/d; /\[[0-9]+\/[0-9]+\] \[/d' || status=$?
    [[ -f $work/report.nsys-rep ]] || fail "$((status ? status : 3))" "Nsight Systems made no report; its message is above"
    ((status <= 1)) || return 0
    "$profiler" stats --quiet --timeunit ms --format column --report nvtx_sum --report cuda_gpu_kern_sum \
        --report cuda_gpu_mem_time_sum --report cuda_api_sum "$work/report.nsys-rep"
    [[ -z $keep ]] || cp "$work/report.nsys-rep" "$keep.nsys-rep"
}

with_ncu() {
    # Left to itself, ncu would fix the GPU's clocks, for its other users too.
    "$profiler" --clock-control none --metrics "$(IFS=, && echo "${metrics[*]}")" \
        --export "$work/report" "$@" 2>&1 | tee "$work/log" | sed '/^==PROF==/d' || status=$?
    if grep -q ERR_NVGPUCTRPERM "$work/log"; then
        fail 3 "the driver lets only administrators read the GPU's counters (ERR_NVGPUCTRPERM).
  Run this with sudo, or ask an administrator to put the line
      options nvidia NVreg_RestrictProfilingToAdminUsers=0
  into /etc/modprobe.d/profiling.conf and reboot. A container needs --cap-add SYS_ADMIN.
  Without --counters, no permission is needed."
    fi
    [[ -f $work/report.ncu-rep ]] || fail "$((status ? status : 3))" "Nsight Compute made no report; its message is above"
    "$profiler" --import "$work/report.ncu-rep"
    [[ -z $keep ]] || cp "$work/report.ncu-rep" "$keep.ncu-rep"
}

tool=nsys product="Nsight Systems" keep="" status=0
while [[ ${1:-} == -* ]]; do
    case $1 in
    --counters) tool=ncu product="Nsight Compute" ;;
    --keep)
        keep=${2:-}
        [[ $keep && -w $(dirname -- "$keep") ]] || fail 2 "--keep '$keep': expected a name in a folder that can be written"
        shift
        ;;
    --help | -h) print_help && exit ;;
    *) fail 2 "unknown switch '$1'; see --help" ;;
    esac
    shift
done
(($# > 0)) || fail 2 "name a program or a .cu file; see --help"

configure
if [[ $1 == *.cu ]]; then
    [[ -f $1 ]] || fail 2 "there is no file '$1'"
else
    source_of "$1" >/dev/null
fi
profiler=$(find_cuda_tool $tool) ||
    fail 2 "$product ($tool) was not found. It comes with the full CUDA Toolkit, and on its own from
  developer.nvidia.com/tools-overview. Put its folder on PATH. (nvprof cannot stand in for it:
  that does not support compute capability 8.0 and up.)"
probe_gpu again || fail 77 "a profiler needs a GPU: $gpu_problem"

export PRIMER_RUN_ONCE=1
make_work_folder
if [[ $1 == *.cu ]]; then
    program=$work/program
    build_targets primer_nvcc
    compile_file gpu "$1" "$program" || fail 2 "$1 did not compile"
else
    program=$build/bin/gpu/$1
    build_targets "$1_gpu"
fi
if [[ $tool == nsys ]]; then with_nsys "$program" "${@:2}"; else with_ncu "$program" "${@:2}"; fi
exit $status
