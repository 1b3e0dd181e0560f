# shellcheck shell=bash disable=SC2154 # root and work come from build.sh; tool, format and keep from profile.sh
# Runs NVIDIA's two profilers for profile.sh. Their names for things change between releases and
# GPUs, so each is asked what it has. In the lists, | parts the names of one thing, best first.

nsys_reports=("nvtx_sum|nvtxsum|nvtxppsum" "cuda_gpu_kern_sum|gpukernsum" "cuda_gpu_mem_time_sum|gpumemtimesum" "cuda_api_sum|cudaapisum")

# A GPU that shares the host's memory has no DRAM counters; its L2 cache's traffic comes nearest.
ncu_metrics=(
    gpu__time_duration.sum
    "dram__bytes_read.sum|dram__bytes_op_read.sum|lts__t_sectors_op_read.sum"
    "dram__bytes_write.sum|dram__bytes_op_write.sum|lts__t_sectors_op_write.sum"
    dram__throughput.avg.pct_of_peak_sustained_elapsed
    l1tex__t_requests_pipe_lsu_mem_global_op_ld.sum
    l1tex__t_sectors_pipe_lsu_mem_global_op_ld.sum
    sm__warps_active.avg.pct_of_peak_sustained_active
)

record_metrics=(
    load_requests=l1tex__t_requests_pipe_lsu_mem_global_op_ld.sum
    load_sectors=l1tex__t_sectors_pipe_lsu_mem_global_op_ld.sum
    store_requests=l1tex__t_requests_pipe_lsu_mem_global_op_st.sum
    store_sectors=l1tex__t_sectors_pipe_lsu_mem_global_op_st.sum
    shared_load_requests=smsp__inst_executed_op_shared_ld_pred_on_any.sum
    shared_load_wavefronts=l1tex__data_pipe_lsu_wavefronts_mem_shared_op_ld.sum
    shared_store_requests=smsp__inst_executed_op_shared_st_pred_on_any.sum
    shared_store_wavefronts=l1tex__data_pipe_lsu_wavefronts_mem_shared_op_st.sum
)

find_profiler() {
    local product="Nsight Systems"
    [[ $tool == nsys ]] || product="Nsight Compute"
    profiler=$(find_cuda_tool "$tool") ||
        fail 2 "$product ($tool) was not found. It comes with the full CUDA Toolkit, and on its own from
  developer.nvidia.com/tools-overview. Put its folder on PATH. (nvprof cannot stand in for it:
  that does not support compute capability 8.0 and up.) With --cpu, the emulator counts instead."
}

# offered LISTING CHOICES...: prints the first name of each choice that the listing has. If it has
# none at all, the tool could not answer, and the usual names will get its own explanation.
offered() {
    local choice name found=""
    for choice in "${@:2}"; do
        for name in ${choice//|/ }; do
            grep -qE "^ *${name%%.*}([^a-z0-9_]|$)" "$1" && found+=" $name" && break
        done
    done
    [[ $found ]] || for choice in "${@:2}"; do found+=" ${choice%%|*}"; done
    printf '%s\n' "${found# }"
}

# keep_report FILE: whole or not at all.
keep_report() {
    [[ -z $keep ]] || { cp -- "$1" "$keep.$$.part" && mv -f -- "$keep.$$.part" "$keep"; } ||
        { rm -f -- "$keep.$$.part" && fail 2 "cannot write '$keep'"; }
}

with_nsys() {
    local report reports=()
    "$profiler" profile --trace=cuda,nvtx --sample=none --cpuctxsw=none --output "$work/report" "$@" |
        sed -E '/^(Collecting data|Generat|[[:space:]]*\/.*report\.)/d; /\[[0-9]+\/[0-9]+\] \[/d' || status=$?
    [[ -f $work/report.nsys-rep ]] || fail "$((status ? status : 3))" "Nsight Systems made no report; its message is above"
    ((status <= 1)) || return 0
    "$profiler" stats --help-reports >"$work/listing" 2>&1 || true # it exits 1 when all is well
    for report in $(offered "$work/listing" "${nsys_reports[@]}"); do reports+=(--report "$report"); done
    "$profiler" stats --quiet --timeunit ms --format column "${reports[@]}" "$work/report.nsys-rep"
    keep_report "$work/report.nsys-rep"
}

# collect_counters METRICS PROGRAM [args]
collect_counters() {
    # Left to itself, ncu would fix the GPU's clocks, for its other users too.
    "$profiler" --clock-control none --metrics "${1// /,}" --export "$work/report" "${@:2}" 2>&1 |
        tee "$work/log" | sed '/^==PROF==/d' || status=$?
    if grep -q ERR_NVGPUCTRPERM "$work/log"; then
        fail 3 "the driver lets only administrators read the GPU's counters (ERR_NVGPUCTRPERM).
  Run this with sudo, or ask an administrator to put the line
      options nvidia NVreg_RestrictProfilingToAdminUsers=0
  into /etc/modprobe.d/profiling.conf and reboot. A container needs --cap-add SYS_ADMIN.
  Without --counters, or with --cpu, no permission is needed."
    fi
    [[ -f $work/report.ncu-rep ]] || fail "$((status ? status : 3))" "Nsight Compute made no report; its message is above"
}

with_ncu() {
    "$profiler" --query-metrics >"$work/listing" 2>&1 || true
    if [[ $format ]]; then
        collect_counters "$(offered "$work/listing" "${record_metrics[@]#*=}")" "$@" >&2
        "$profiler" --import "$work/report.ncu-rep" --csv --print-units base --print-kernel-base function |
            LC_ALL=C awk -v format="$format" -v metrics="${record_metrics[*]}" -f "$root/scripts/lib/records.awk" ||
            fail 2 "the records could not be written in full"
    else
        collect_counters "$(offered "$work/listing" "${ncu_metrics[@]}")" "$@"
        "$profiler" --import "$work/report.ncu-rep"
    fi
    keep_report "$work/report.ncu-rep"
}
