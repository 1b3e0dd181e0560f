#!/usr/bin/env bash
# Shows why a kernel is slow. Each kernel is launched once, not repeated for a median.
#
#   scripts/profile.sh [switches] NAME|FILE.cu [options]
#
# On a GPU, Nsight Systems sums up the phases, kernels, copies and API calls. Without one, the
# emulator counts each line's requests, sectors and bank conflicts, and explains the worst.
#   --cpu, --gpu   use the emulator, or the GPU
#   --counters     on a GPU, Nsight Compute's hardware counters for each kernel instead
#   --json, --csv  the counts, as one record a launch; the program's own output goes to stderr
#   --keep NAME    on a GPU, also save NAME.nsys-rep or NAME.ncu-rep, for the graphical tools
#
# Example: scripts/profile.sh --cpu sumMatrix2D --nx 256 --ny 256 --block 32x8 --block 1x32
set -euo pipefail
# shellcheck source=scripts/lib/build.sh
source "$(dirname -- "${BASH_SOURCE[0]}")/lib/build.sh"
# shellcheck source=scripts/lib/compile.sh
source "$root/scripts/lib/compile.sh"
# shellcheck source=scripts/lib/outputs.sh
source "$root/scripts/lib/outputs.sh"
# shellcheck source=scripts/lib/nsight.sh
source "$root/scripts/lib/nsight.sh"

# on_emulator FILE [args]
on_emulator() {
    [[ $1 == *.cu ]] || fail 2 "${1##*/} is plain C, and has no kernel to count"
    build_targets primer_tools
    compile_file counters "$1" "$work/program" || fail 2 "$1 did not compile"
    note "Counting on the CPU emulator: any time that the program prints is the CPU's."
    if [[ $format ]]; then
        : >"$work/records"
        PRIMER_RECORDS=$work/records PRIMER_RECORDS_FORMAT=$format "$work/program" "${@:2}" >&2 || status=$?
        cat "$work/records" || fail 2 "the records could not be written in full"
    else
        PRIMER_RECORDS="" "$work/program" "${@:2}" || status=$?
    fi
}

# on_gpu NAME|FILE [args]
on_gpu() {
    local program=$build/bin/gpu/$1
    if [[ $1 == *.cu ]]; then
        program=$work/program
        build_targets primer_nvcc
        compile_file gpu "$1" "$program" || fail 2 "$1 did not compile"
    else
        build_targets "$1_gpu"
    fi
    "with_$tool" "$program" "${@:2}"
}

backend="" tool=nsys format="" keep="" status=0
while [[ ${1:-} == -* ]]; do
    [[ $1 == --keep=* ]] && set -- --keep "${1#*=}" "${@:2}"
    case $1 in
    --cpu | --gpu)
        [[ -z $backend || $backend == "${1#--}" ]] || fail 2 "--cpu and --gpu: choose one"
        backend=${1#--}
        ;;
    --json | --csv)
        [[ -z $format || $format == "${1#--}" ]] || fail 2 "--json and --csv: choose one"
        format=${1#--} tool=ncu
        ;;
    --counters) tool=ncu ;;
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
if [[ $keep ]]; then
    [[ $backend != cpu ]] || fail 2 "--keep saves a report of NVIDIA's tools, so it does not go with --cpu"
    backend=gpu keep=$keep.$tool-rep
    protect_inputs --keep "$keep" "$@"
    [[ ! -L $keep && ! -d $keep ]] || fail 2 "--keep: '$keep' is a link or a folder. Choose another name."
fi

configure
file=$1
[[ $1 == *.cu ]] || file=$(source_of "$1")
[[ -f $file ]] || fail 2 "there is no file '$file'"
[[ $backend == gpu ]] || choose_backend
export PRIMER_RUN_ONCE=1
make_work_folder
if [[ $backend == cpu ]]; then
    on_emulator "$file" "${@:2}"
else
    find_profiler
    probe_gpu again || fail 77 "NVIDIA's profilers need a GPU: $gpu_problem With --cpu, the emulator counts instead."
    on_gpu "$@"
fi
exit $status
