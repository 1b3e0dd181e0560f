# shellcheck shell=bash disable=SC2154 # work comes from build.sh; json and backend from run.sh
# Runs the program that run.sh has built: as it is, under the checker, or under compute-sanitizer.

# Runs a command, and passes on to it a signal that is meant to end this script.
supervise() {
    local child status=0
    # A command in the background would ignore Ctrl-C, and get no input.
    (trap - INT QUIT && exec "$@") <&0 &
    child=$!
    trap 'kill -TERM $child 2>/dev/null || true' TERM HUP INT
    while status=0 && { wait $child || status=$?; } 2>/dev/null && kill -0 $child 2>/dev/null; do :; done
    trap - TERM HUP INT
    return $status
}

run_program() {
    local status=0
    supervise "$@" || status=$?
    if ((status > 128 && status < 160)) && [[ $(kill -l $status) =~ ^(SEGV|BUS|FPE|ILL|ABRT|KILL)$ ]]; then
        note "The program crashed (SIG${BASH_REMATCH[1]})."
        [[ $backend == cpu ]] || note "Run it with --check, which names the line and the cause."
    fi
    return $status
}

# The checker writes its list as its last act, so a run that leaves none was not watched to its end.
run_checked() {
    local status=0 warnings findings=$work/findings.json
    export PRIMER_MAP_CHECK=yes CUDA_EMULATOR_FINDINGS=$findings
    if [[ $json ]]; then run_program "$@" >&2; else run_program "$@"; fi || status=$?
    if [[ ! -f $findings ]]; then
        note "--check could not watch the program to its end."
        return $((status ? status : 1))
    fi
    [[ -z $json ]] || cat "$findings"
    ((status == 0)) || return $status
    warnings=$(grep -c '' "$findings") || true
    case $warnings in
    0) note "--check found no faults." ;;
    1) note "--check found no faults. It gave 1 warning." ;;
    *) note "--check found no faults. It gave $warnings warnings." ;;
    esac
}

# memcheck first. While nothing is found, the program runs again, silently, under each other tool.
run_under_sanitizer() {
    local sanitizer tool status=0
    sanitizer=$(find_cuda_tool compute-sanitizer) ||
        fail 2 "compute-sanitizer, a part of the CUDA Toolkit, was not found. --check without --gpu needs none."
    for tool in memcheck initcheck racecheck synccheck; do
        supervise "$sanitizer" --tool $tool --error-exitcode 1 --print-limit 5 --show-backtrace device \
            --log-file "$work/sanitizer.log" "$@" || status=$?
        cat "$work/sanitizer.log" >&2
        ((status == 0)) || return $status
        exec >/dev/null </dev/null
    done
}
