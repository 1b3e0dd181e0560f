#!/usr/bin/env bash
# Says what works on this machine, and how to mend the rest. It installs nothing.
#
#   scripts/doctor.sh         exits 0 if kernels run, on the emulator or on a GPU; else 1
#   scripts/doctor.sh --gpu   exits 0 only if they run on a GPU
set -uo pipefail
# shellcheck source=scripts/lib/build.sh
source "$(dirname -- "${BASH_SOURCE[0]}")/lib/build.sh"
# shellcheck source=scripts/lib/compile.sh
source "$root/scripts/lib/compile.sh"

case ${1:-} in
--help | -h) print_help && exit ;;
--gpu | "") ;;
*) fail 2 "unknown option '$1'; this script takes --gpu and --help" ;;
esac

# report ok|NO|-- SUBJECT TEXT. "--" is for what the lessons can do without.
report() {
    printf '%-3s %-18s' "$1" "$2"
    fold -s -w 76 <<<"$3" | sed '1s/^ */ /; 2,$s/^ */    /; s/ *$//'
}

check_build_tools() {
    local missing command
    missing=$(missing_tools)
    if [[ $missing ]]; then
        command=$(install_command "$missing")
        report NO "build tools" "missing: ${missing% }."$'\n'"${command:+As root: $command}"
        exit 1
    elif ! cmake_is_new_enough; then
        report NO CMake "$(cmake --version | head -n 1) is older than 3.25."$'\n'"python3 -m pip install cmake"
        exit 1
    fi
    report ok CMake "$(cmake --version | head -n 1)"
    # The machine may have changed, so have CMake look at it again.
    [[ ${PRIMER_NO_BUILD:-} ]] || rm -f "$build/primer-settings.txt"
    if ! log=$(configure 2>&1); then
        report NO configuring $'\n'"$(sed -n '/CMake Error/,/^Call Stack/{/^  /p;}' <<<"$log")"
        exit 1
    fi
    report ok compiler "$(setting cxx) ($(setting cxx_id) $(setting cxx_version))"
    [[ $(setting openmp) ]] || report -- OpenMP "not found, so host loops use one core (clang needs libomp)"
}

check_emulator() {
    if ! has_backend cpu; then
        report -- "CPU emulator" "left out of this build: cmake -B build -DPRIMER_CPU=ON"
    elif log=$( (build_targets sumArrays_cpu && "$build/bin/cpu/sumArrays") 2>&1); then
        report ok "CPU emulator" "ran a kernel, and the result is right"
        emulator_works=yes
    else
        report NO "CPU emulator" $'\n'"$(tail -n 8 <<<"$log")"
    fi
    have addr2line || have atos || report -- addr2line "not found, so --check names no lines: install binutils"
}

check_gpu() {
    if has_backend gpu; then
        report ok "CUDA Toolkit" "$(setting nvcc_version), $(setting nvcc)"
    else
        report NO "CUDA Toolkit" $'\n'"$(setting gpu_problem)"
    fi
    if log=$(nvidia-smi --query-gpu=name,compute_cap,driver_version --format=csv,noheader 2>&1); then
        report ok driver "$log"
    elif have nvidia-smi; then
        report NO driver "nvidia-smi fails:"$'\n'"$log"
    else
        report -- driver "no nvidia-smi. An NVIDIA GPU needs NVIDIA's driver."
    fi
    has_backend gpu || return
    if probe_gpu; then
        gpu_works=yes
        report ok GPU "ran a kernel on $gpu_name"
        [[ -z $gpu_problem ]] || report -- environment $'\n'"$gpu_problem"
    else
        report NO GPU "$gpu_problem"
    fi
    report ok "built for" "$(setting architectures)"
}

check_tool() {
    local path
    if path=$(find_cuda_tool "$1"); then report ok "$1" "$path"; else report -- "$1" "not found; $2"; fi
}

emulator_works="" gpu_works=""
check_build_tools
check_emulator
check_gpu
check_tool nsys "profile.sh needs Nsight Systems"
check_tool ncu "profile.sh --counters needs Nsight Compute"
check_tool compute-sanitizer "run.sh --check --gpu needs it"
if grep -qs 'RmProfilingAdminOnly: 1' /proc/driver/nvidia/params && [[ $(id -u) != 0 ]]; then
    report -- "GPU counters" "are for root only: see docs/troubleshooting.md"
fi
python3 -c 'import matplotlib' 2>/dev/null || report -- matplotlib "not found; plot.py needs it: pip install matplotlib"

echo
if [[ $gpu_works ]]; then
    echo "Ready: scripts/run.sh will use the GPU."
elif [[ $emulator_works ]]; then
    echo "Ready without a GPU: scripts/run.sh --cpu NAME runs on the emulator."
    [[ ${1:-} != --gpu ]]
else
    echo "Nothing can run yet: mend the lines marked NO."
    exit 1
fi
