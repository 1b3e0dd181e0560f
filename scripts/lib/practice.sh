# shellcheck shell=bash disable=SC2154 # exercise.sh sets the options, and grading.sh the outcome
# The commands for one student's folder.

shown() { printf '%s\n' "${1#"$PWD"/}"; }

next_exercise() {
    local name
    for name in "${chosen[@]}"; do
        status_of "$name"
        [[ $status == passed ]] || { echo "$name" && return; }
    done
}

copy_starters() {
    local i
    mkdir -p "$folder"
    for i in "${!names[@]}"; do
        [[ -e $folder/${names[i]}.cu || -L $folder/${names[i]}.cu ]] || cp "${starters[i]}" "$folder/"
    done
}

# list_all status_of|attempt EXERCISE... sets $not_passed to those that are not.
list_all() {
    local name
    not_passed=()
    for name in "${@:2}"; do
        "$1" "$name"
        [[ $status == passed ]] || not_passed+=("$name")
        if [[ $json ]]; then print_record "$name"; else printf '%-7s %-20s %s\n' "$status" "$name" "$(goal_of "$name")"; fi
    done
    [[ $json ]] || printf '\n%d of %d passed. The files are in %s\n' $(($# - 1 - ${#not_passed[@]})) $(($# - 1)) "$(shown "$folder")"
}

list_progress() {
    list_all status_of "${chosen[@]}"
    [[ $json || ${#not_passed[@]} == 0 ]] || echo "Next: scripts/exercise.sh check$set_option$dir_option"
}

# Release 1.0 had twenty exercises. A folder that holds no later one is not failed for lacking them.
grade_folder() {
    local name
    # shellcheck disable=SC2046 # the names hold no spaces
    list_all attempt $(chosen_by_number)
    ((${#not_passed[@]})) || return 0
    [[ -z $set$only ]] && ((10#${not_passed[0]%%_*} > 20)) || return 1
    for name in "${names[@]}"; do
        ((10#${name%%_*} <= 20)) || [[ ! -e $(file_of "$name") ]] || return 1
    done
    note "Exercises 1 to 20 passed, and the folder has no later one. To require those too, use --only."
}

check_one() {
    attempt "$1"
    if [[ $json ]]; then
        print_record "$1"
    else
        printf '%s: %s\n%s\n\n%s\n' "$1" "$(goal_of "$1")" "$message" "$1: $status"
        if [[ $status != passed ]]; then
            printf '  Edit:    %s\n  Hint:    scripts/exercise.sh hint %s\n' "$(shown "$(file_of "$1")")" "$1$set_option"
            [[ $status != failed || -e $work/attempt/nothing-to-draw ]] ||
                printf '  Picture: scripts/exercise.sh map %s\n' "$1$set_option$dir_option"
        fi
    fi
    [[ $status == passed ]]
}

# With no exercise named, it moves on to the next one after each pass.
watch_exercises() {
    local name=${1:-$(next_exercise)} checked
    trap 'exit 0' INT
    while [[ $name ]]; do
        checked=$(pass_marker "$name") # it changes with the files
        if check_one "$name" && [[ -z $1 ]]; then
            name=$(next_exercise)
        else
            note "Watching $(shown "$(file_of "$name")"). Save it to check again; Ctrl-C ends this."
            # Some editors take the file away for a moment as they save it.
            while [[ ! -s $(file_of "$name") || $(pass_marker "$name") == "$checked" ]]; do sleep 0.3; done
        fi
        [[ $json ]] || echo
    done
    note "All the exercises are done."
}

give_hints() {
    local home file total
    home=$(home_of "$1")
    file=$home/hints/$1.txt
    [[ -s $file ]] || fail 2 "$1 has no hints"
    total=$(LC_ALL=C tr -d '\r' <"$file" | awk -v RS= 'END { print NR }')
    [[ $2 =~ ^[1-9][0-9]{0,3}$ ]] || fail 2 "hint '$2': expected a number from 1 to $total"
    LC_ALL=C tr -d '\r' <"$file" | awk -v RS= -v n="$2" 'NR <= n { printf "Hint %d. %s\n\n", NR, $0 }'
    if (($2 < total)); then
        echo "Another: scripts/exercise.sh hint $1 $(($2 + 1))$set_option"
    elif [[ -f $home/solutions/$1.cu ]]; then
        echo "A solution: $(shown "$home/solutions/$1.cu")"
    fi
}

draw_map() {
    local case_number=1 width=()
    attempt "$1"
    [[ $status == passed || $status == failed ]] || fail 1 "$message"
    [[ $message =~ Case\ ([0-9]+)\ \([^$'\n']*FAILED ]] && case_number=${BASH_REMATCH[1]}
    [[ $message =~ Case\ $case_number\ \(([0-9]+)\ x ]] && width=(--width "${BASH_REMATCH[1]}")
    "$root/scripts/run.sh" --map ${width[@]+"${width[@]}"} -I "$(home_of "$1")" "$(as_path "$(file_of "$1")")" --case "$case_number"
}
