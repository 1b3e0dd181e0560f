# shellcheck shell=bash
# The build folder: configures it, builds in it, and reads what CMake found.

root=$(CDPATH='' cd -- "$(dirname -- "${BASH_SOURCE[0]}")/../.." && pwd -P)
build=${PRIMER_BUILD_DIR:-$root/build}
[[ $build == /* ]] || build=$PWD/$build
# shellcheck source=scripts/lib/tools.sh
source "$root/scripts/lib/tools.sh"

# cmake/ScriptSupport.cmake writes these, as KEY=VALUE lines.
setting() { sed -n "s/^$1=//p" "$build/primer-settings.txt"; }

has_backend() { [[ $(setting backends) == *$1* ]]; }

cores() { nproc 2>/dev/null || sysctl -n hw.ncpu 2>/dev/null || echo 2; }

# Makes $work, a folder that goes when the script ends.
make_work_folder() {
    work=$(mktemp -d "${TMPDIR:-/tmp}/primer.XXXXXX")
    trap 'rm -rf "$work"' EXIT
}

# Two scripts at once take turns in the build folder.
in_turn() {
    if have flock; then
        flock "$build" "$@"
    elif have perl; then # macOS has no flock(1)
        perl -e 'open my $lock, "<", shift; flock $lock, 2; exit(system(@ARGV) != 0)' "$build" "$@"
    else
        "$@"
    fi
}

run_cmake() {
    local log
    mkdir -p "$build" || fail 2 "cannot make the build folder; choose another with PRIMER_BUILD_DIR"
    if ! log=$(in_turn cmake -S "$root" -B "$build" "$@" 2>&1); then
        note "$log"
        rm -f "$build/primer-settings.txt"
        fail 2 "CMake could not configure $build"
    fi
    sed -n 's/^-- cuda-primer: //p; /^CMake Warning/,/^Call Stack/{/^  /p;}' <<<"$log" >&2
}

configure() {
    local made_for=""
    [[ ${PRIMER_NO_BUILD:-} ]] && return # the tests run on a finished build
    require_tools
    [[ -f $build/CMakeCache.txt ]] && made_for=$(sed -n 's/^CMAKE_CACHEFILE_DIR:INTERNAL=//p' "$build/CMakeCache.txt")
    if [[ $made_for && ! $made_for -ef $build ]]; then
        note "The build folder was made in another place; configuring it afresh."
        run_cmake --fresh
    elif [[ ! -f $build/primer-settings.txt ]]; then
        note "Configuring $build"
        [[ -z $made_for ]] && have ninja && export CMAKE_GENERATOR=${CMAKE_GENERATOR:-Ninja}
        run_cmake
    fi
    return 0
}

build_targets() {
    local log
    [[ ${PRIMER_NO_BUILD:-} ]] && return
    [[ -t 2 ]] && printf 'Building...\r' >&2
    log=$(in_turn cmake --build "$build" --parallel "$(cores)" --target "$@" 2>&1) || {
        note "$log"
        fail 2 "the build failed"
    }
    [[ -t 2 ]] && printf '           \r' >&2
    return 0
}

# Launches a real kernel. Sets gpu_name and architecture if that works, and gpu_problem and gpu_status if not.
probe_gpu() {
    local output
    gpu_status=77
    # A toolkit may have been installed, or mended, since the last look.
    if ! has_backend gpu && [[ -z ${PRIMER_NO_BUILD:-} && ${1:-} == again ]]; then run_cmake; fi
    if ! has_backend gpu; then
        gpu_problem=$(setting gpu_problem)
        return 1
    fi
    if [[ -z ${PRIMER_NO_BUILD:-} && ! $build/tools/gpu/gpuProbe -nt $build/primer-settings.txt ]]; then
        build_targets gpuProbe_gpu && touch -c "$build/tools/gpu/gpuProbe"
    fi
    gpu_status=0
    output=$("$build/tools/gpu/gpuProbe" 2>&1) || gpu_status=$?
    architecture=$(sed -n 's/^\([0-9][0-9]*\) .*/\1/p' <<<"$output")
    if [[ $architecture && -z ${PRIMER_NO_BUILD:-}${reconfigured:-} && $(setting gpus) != chosen &&
        ";$(setting gpus);" != *";$architecture;"* ]]; then
        note "The build folder was not made for this GPU (sm_$architecture); configuring it again."
        reconfigured=yes
        run_cmake
        probe_gpu
        return
    fi
    # shellcheck disable=SC2034 # doctor.sh prints it
    gpu_name=$(sed -n 's/^[0-9][0-9]* //p' <<<"$output")
    gpu_problem=$(sed '/^[0-9][0-9]* /d; /scripts\/run.sh --cpu/d' <<<"$output")
    ((gpu_status == 0))
}

# Turns $backend, which is cpu, gpu or empty, into one that works, or ends the script.
choose_backend() {
    if [[ $backend == gpu ]]; then
        probe_gpu again && return
        note "$gpu_problem"
        fail "$((gpu_status == 77 ? 77 : 3))" "the GPU cannot be used. With --cpu, the emulator runs instead."
    elif [[ -z $backend ]] && probe_gpu; then
        backend=gpu
        return
    elif [[ -z $backend ]]; then
        note "Using the CPU emulator: $gpu_problem"
    fi
    backend=cpu
    has_backend cpu || fail 77 "this build has no emulator. To add it: cmake -B build -DPRIMER_CPU=ON"
}

# Prints the source file of one of the chapters' programs, or ends the script.
source_of() {
    local names file near
    names=$(setting program | sed 's/ .*//')
    if [[ $'\n'$names$'\n' == *$'\n'"$1"$'\n'* ]]; then
        for file in "$root"/ch*/"$1".cu "$root"/ch*/"$1".c; do
            [[ -f $file ]] && printf '%s\n' "$file" && return
        done
    fi
    near=$(grep -iF -e "$1" <<<"$names" | paste -s -d ' ' -) || true
    fail 2 "no program is called '$1'.${near:+ Did you mean $near?} scripts/run.sh --list shows them all."
}
