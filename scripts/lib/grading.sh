# shellcheck shell=bash disable=SC2154 # exercise.sh sets folder, backend and limit
# Checks one exercise. The outcome is $status (passed, failed, error, timeout, missing or todo)
# and $message.

all_exercises() {
    local file
    for file in "$root"/ch*/exercises/[0-9]*.cu; do
        file=${file##*/}
        echo "${file%.cu}"
    done | sort
}

starter_of() { printf '%s\n' "$root"/ch*/exercises/"$1.cu"; }

file_of() { printf '%s\n' "$folder/$1.cu"; }

# Runs a command for $limit seconds at most, and then returns 124. macOS has no timeout(1).
run_with_limit() {
    local job watchdog code=0
    (ulimit -f 20000 && exec "$@") </dev/null & # an endless loop may also print
    job=$!
    (
        for ((tick = 0; tick < 5 * limit; tick++)); do sleep 0.2; done
        : >"$work/late"
        kill $job && sleep 2 && kill -9 $job
    ) >/dev/null 2>&1 &
    watchdog=$!
    wait $job 2>/dev/null || code=$?
    kill -9 $watchdog 2>/dev/null || true
    wait $watchdog 2>/dev/null || true
    [[ ! -e $work/late ]] || { rm "$work/late" && code=124; }
    return $code
}

pass_marker() { echo "$build/exercises-passed/$1-$backend-$(cksum <"$(file_of "$1")" | tr ' ' -)"; }

attempt() {
    local file starter copy=$work/attempt/$1.cu code=0
    file=$(file_of "$1")
    starter=$(starter_of "$1")
    status=missing message="There is no file $file"
    [[ -f $file ]] || return 0

    # The check is always the project's own, whatever lies beside the student's file.
    status=error message="The file must keep its last line: #include \"checks/$1.h\""
    mkdir -p "${copy%/*}"
    { as_utf8 "$file" >"$copy" && grep -aq "^ *# *include *\"checks/$1.h\"" "$copy"; } || return 0
    if ! message=$(compile_file "${backend/cpu/checker}" "$copy" "$work/program" 2>&1); then
        message=$(head -n 30 <<<"$message")
        return 0
    fi

    run_with_limit "$work/program" --seed "$RANDOM$RANDOM" >"$work/output" 2>&1 || code=$?
    message=$(tail -n 40 "$work/output" | LC_ALL=C cut -b 1-400 | LC_ALL=C tr -d '\000')
    status=failed
    if ((code == 124)); then
        status=timeout message="$message"$'\n'"Stopped after $limit seconds. Does a loop never end?"
    elif ((code > 128)); then
        message="$message"$'\n'"The program crashed (SIG$(kill -l $((code - 128)))). Does the host follow a device pointer?"
    elif ((code == 0)) && grep -aq '^All [0-9]* cases gave the right answer' "$work/output"; then
        status=passed
        mkdir -p "$build/exercises-passed" && : >"$(pass_marker "$1")"
    elif grep -aq '^All [0-9]* cases gave the right answer' "$work/output"; then
        message="$message"$'\n'"The answers were right here, but the fault above can make them wrong on a GPU."
    elif ((code == 0)); then
        message="$message"$'\n'"The program ended before the check had finished."
    fi
    [[ $status != failed ]] || ! cmp -s "$file" "$starter" || message="$message"$'\n'"(This is still the starter, unchanged.)"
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
