#!/usr/bin/env bash
# Builds and runs CUDA programs: on the GPU if one is usable, else on the CPU emulator.
#
#   scripts/run.sh                            a short tour
#   scripts/run.sh --list                     every program, in lesson order
#   scripts/run.sh [switches] NAME [options]  one of them; NAME --help lists its options
#   scripts/run.sh [switches] FILE.cu [args]  your own file
#
# Switches, which come before the name:
#   --cpu, --gpu   use the emulator, or the GPU
#   -D NAME[=VALUE], -I FOLDER
#                  define a macro; look for headers there too
#   --with FILE    build another .cu, .cpp, .c or .o file into the program; repeat it for more
#   --debug        open the program in gdb; with --gpu, in cuda-gdb
#   --check        watch every access and name the faults; with --gpu, use compute-sanitizer
#   --json         with --check: a record for each finding; the program's output goes to stderr
#   --map          draw which thread read and wrote each element
#
# Example: scripts/run.sh sumMatrix2D --nx 1000 --ny 700 --block 32x8
set -euo pipefail
# shellcheck source=scripts/lib/build.sh
source "$(dirname -- "${BASH_SOURCE[0]}")/lib/build.sh"
# shellcheck source=scripts/lib/compile.sh
source "$root/scripts/lib/compile.sh"
# shellcheck source=scripts/lib/lessons.sh
source "$root/scripts/lib/lessons.sh"
# shellcheck source=scripts/lib/maps.sh
source "$root/scripts/lib/maps.sh"
# shellcheck source=scripts/lib/checking.sh
source "$root/scripts/lib/checking.sh"

find_debugger() {
    if [[ $backend == gpu ]]; then
        find_cuda_tool cuda-gdb || fail 2 "cuda-gdb, a part of the CUDA Toolkit, was not found. --debug without --gpu uses gdb."
    else
        command -v gdb || command -v lldb || fail 2 "--debug needs gdb, which was not found. $(install_command gdb)"
    fi
}

# run_in_debugger DEBUGGER PROGRAM [args]
run_in_debugger() {
    note "To stop one thread at a line of its kernel:  break LINE if threadIdx.x == 3 && blockIdx.x == 0"
    note "Then: run, print threadIdx, info locals, next, continue, quit."
    export CUDA_EMULATOR_THREADS=1 # the blocks then come in order
    if [[ $1 == *lldb ]]; then "$1" -- "${@:2}"; else "$1" -q --args "${@:2}"; fi
}

run_file() {
    local file=$1 mode=$backend program debugger
    shift
    [[ -f $file && -r $file ]] || fail 2 "cannot read the file '$file'"
    [[ -z $debug ]] || debugger=$(find_debugger)
    [[ -z $map ]] || prepare_map "$file" "$@"
    make_work_folder
    program=$work/program
    if [[ $backend == cpu ]]; then
        [[ $check ]] && mode=checker
        [[ $map ]] && mode=map
    fi
    build_targets primer_tools
    compile_file "$mode" "$file" "$program" || fail 2 "$file did not compile"
    if [[ $debug ]]; then
        run_in_debugger "$debugger" "$program" "$@"
        return
    elif [[ $backend == gpu && $check ]]; then
        run_under_sanitizer "$program" "$@"
        return
    fi
    [[ $mode != cpu ]] || note "Running on the CPU emulator: any time that the program prints is the CPU's."
    if [[ $check ]]; then run_checked "$program" "$@"; else PRIMER_MAP_CHECK="" run_program "$program" "$@"; fi
}

backend="" check="" json="" map="" list="" macro='^[A-Za-z_][A-Za-z0-9_]*(\([^)]*\))?(=|$)'
while [[ ${1:-} == -* ]]; do
    [[ $1 == --*=* ]] && set -- "${1%%=*}" "${1#*=}" "${@:2}"
    [[ $1 == -[DI]?* ]] && set -- "${1:0:2}" "${1:2}" "${@:2}"
    case $1 in
    --cpu | --gpu)
        [[ -z $backend || $backend == "${1#--}" ]] || fail 2 "--cpu and --gpu: choose one"
        backend=${1#--}
        ;;
    --check) check=yes ;;
    --json) json=yes ;;
    --map) map=yes ;;
    --list) list=yes ;;
    --debug) debug=yes ;;
    -D)
        [[ ${2:-} =~ $macro && $2 != *$'\n'* ]] || fail 2 "-D '${2:-}': expected NAME or NAME=VALUE, on one line"
        defines+=("$2") && shift
        ;;
    -I)
        [[ -d ${2:-} ]] || fail 2 "-I '${2:-}': there is no such folder"
        include_folders+=("$2") && shift
        ;;
    --with)
        [[ -f ${2:-} ]] || fail 2 "--with '${2:-}': there is no such file"
        [[ $2 =~ \.(cu|c|cc|cpp|cxx|o|a)$ ]] || fail 2 "--with '$2': expected a .cu, .cpp, .c or .o file. For a header, give its folder with -I."
        other_files+=("$2") && shift
        ;;
    --version) sed -n 's/.*PRIMER_VERSION "\(.*\)"/cuda-primer \1/p' "$root/common/basics/version.h" && exit ;;
    --help | -h) print_help && print_map_help && exit ;;
    *)
        is_map_option "$1" || fail 2 "unknown switch '$1'. A program's options follow its name; see --help."
        set_map_option "$1" "${2:-}"
        shift
        ;;
    esac
    shift
done
[[ -z $map_option || $map ]] || fail 2 "$map_option goes with --map"
[[ -z $map || $backend != gpu ]] || fail 2 "--map reads the emulator's trace, so it does not go with --gpu"
[[ -z $json || $check ]] || fail 2 "--json goes with --check. For a program's own records, put it after the name."
[[ -z $json || $backend != gpu ]] || fail 2 "--json lists the emulator's findings, so it does not go with --gpu"
[[ -z $debug || -z $check$map ]] || fail 2 "--debug does not go with --check or --map: use one at a time"
own_build=$check$map$debug${defines[*]:-}${include_folders[*]:-}${other_files[*]:-}
[[ $# -gt 0 || -z $own_build ]] || fail 2 "these switches need a file, or a program's name"
[[ ${1:-} != *.cu || -f $1 ]] || fail 2 "there is no file '$1'"
[[ $check$map$debug ]] && backend=${backend:-cpu}

configure
if [[ $list ]]; then
    setting program | while read -r name summary; do printf '%-19s %s\n' "$name" "$summary"; done
elif (($# == 0)); then
    choose_backend
    tour
elif [[ $1 == *.* || $1 == */* ]]; then
    choose_backend
    run_file "$@"
else
    file=$(source_of "$1")
    check_options "$1" "$file" "${@:2}"
    [[ $file == *.c ]] && has_backend cpu && backend=cpu check="" map="" # it uses no device
    choose_backend
    if [[ $own_build ]]; then
        run_file "$file" "${@:2}"
    else
        build_targets "$1_$backend"
        exec "$build/bin/$backend/$1" "${@:2}"
    fi
fi
