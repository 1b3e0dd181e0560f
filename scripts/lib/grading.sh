# shellcheck shell=bash disable=SC2154 # exercise.sh sets folder, backend and limit
# Checks one exercise. The outcome is $status (passed, failed, error, timeout, missing or todo)
# and $message.

# What a pass rests on: the student's file and headers, and the check.
pass_marker() {
    local sum
    sum=$(cat "$(file_of "$1")" "$folder"/*.{h,cuh,hpp} "$(home_of "$1")"/checks/*.h "$root"/common/exercises/*.h 2>/dev/null | cksum) || true
    echo "$build/exercises-passed/$1-$backend-${sum// /-}"
}

explain_limit() {
    case $stopped_by in
    time) echo "Stopped after $1 seconds. Does a loop never end?" ;;
    memory) echo "Stopped, because it took over 2 GiB of memory." ;;
    processes) echo "Stopped, because it started over 32 processes." ;;
    output) echo "Stopped, because it wrote over 64 MiB. Does a loop never end?" ;;
    esac
}

tidy_lines() { LC_ALL=C cut -b 1-400 | LC_ALL=C tr -d '\000-\010\013-\037'; }

# judge EXERCISE checker|gpu
judge() {
    local secret code stopped_by more=""
    secret=v$(od -An -N12 -tx1 /dev/urandom | tr -d ' \n')
    build_judged "$1" "$2" "$secret"
    if ((code != 0)); then
        status=error message=$(head -n 30 "$work/output" | tidy_lines && explain_limit 120)
        return 0
    fi

    limited "$limit" ./program --seed "$RANDOM$RANDOM"
    status=failed message=$(tail -n 40 "$work/output" | tidy_lines)
    if [[ $stopped_by ]]; then
        more=$(explain_limit "$limit")
        [[ $stopped_by != time ]] || status=timeout
    elif ((code == 0)) && [[ -e $work/attempt/$secret ]]; then
        status=passed
    elif ((code > 128 && code < 160)); then
        more="The program crashed (SIG$(kill -l $((code - 128)))). Does the host follow a device pointer?"
    elif ((code == 0)); then
        more="The program ended before the check had finished."
    elif grep -aq '^All [0-9]* cases gave the right answer' "$work/output"; then
        more="The answers were right here, but the fault above can make them wrong on a GPU."
    fi
    message+=${more:+$'\n'$more}
}

attempt() {
    local file on_gpu
    file=$(file_of "$1")
    status=missing message="There is no file $file"
    [[ -f $file ]] || return 0
    status=error message=$(objection_to "$1")
    [[ -z $message ]] || return 0

    judge "$1" "${backend/cpu/checker}"
    # A GPU does not tell what each thread did, so the emulator has to agree, if it can run the file.
    if [[ $backend == gpu && $status == passed && -f $build/tools/libcuda_checker.a ]]; then
        on_gpu=$message
        judge "$1" checker
        case $status in
        passed) message=$on_gpu ;;
        error) status=passed message=$on_gpu$'\n'"The emulator cannot build this file, so only its answers were checked." ;;
        *) message=$on_gpu$'\n'"But on the emulator, which watches each thread:"$'\n'$message ;;
        esac
    fi
    shorten_paths
    if [[ $status == passed ]]; then
        mkdir -p "$build/exercises-passed" && : >"$(pass_marker "$1")"
    elif [[ $status == failed ]] && cmp -s "$file" "$(starter_of "$1")"; then
        message+=$'\n'"(This is still the starter, unchanged.)"
    fi
}

# Like attempt, but compiles nothing that is untouched or has already passed as it is.
status_of() {
    message=""
    if cmp -s "$(file_of "$1")" "$(starter_of "$1")"; then
        status=todo
    elif [[ -f $(file_of "$1") && -e $(pass_marker "$1") ]]; then
        status=passed
    else
        attempt "$1"
    fi
}

# JSON is UTF-8, so a byte that is not part of a whole character is dropped.
json_text() {
    local text more=$'[\x80-\xbf]' high=$'[\x80-\xff]'
    local two=$'[\xc2-\xdf]' three=$'\xe0[\xa0-\xbf]|\xed[\x80-\x9f]|[\xe1-\xec\xee\xef]'$more
    local four=$'\xf0[\x90-\xbf]|\xf4[\x80-\x8f]|[\xf1-\xf3]'$more
    text=$(printf '%s' "$1" | LC_ALL=C tr -d '\000-\010\013-\037' | LC_ALL=C tr '\t' ' ' |
        LC_ALL=C sed -E "s/(($two|$three|($four)$more)$more)|$high/\\1/g"'; s/[\\"]/\\&/g')
    printf '"%s"' "${text//$'\n'/\\n}"
}

print_record() {
    local verified=false
    [[ $status == passed ]] && verified=true
    printf '{"exercise":"%s","backend":"%s","verified":%s,"format":1,"status":"%s","file":%s,"message":%s}\n' \
        "$1" "$backend" $verified "$status" "$(json_text "$(file_of "$1")")" "$(json_text "$message")"
}
