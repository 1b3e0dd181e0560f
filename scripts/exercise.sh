#!/usr/bin/env bash
# Exercises that check themselves. Your copies live in my-exercises/, and are never overwritten.
#
#   scripts/exercise.sh [list]            your progress
#   scripts/exercise.sh check [EXERCISE]  check one; without a name, the next that is not done
#   scripts/exercise.sh hint [EXERCISE [N]]  the first N hints
#   scripts/exercise.sh map [EXERCISE]    draw what the kernel did in the case that fails
#   scripts/exercise.sh grade             check them all afresh; exits 0 only if all pass
#
# An exercise is named by its number or its name: 2, guard or 02_guard.
#   --dir FOLDER       use the files there, and write nothing into it
#   --json             one record a line, for list, check and grade
#   --gpu              check on the GPU; the default is the emulator, with run.sh's --check
#   --timeout SECONDS  stop an endless loop after this long [20]
set -euo pipefail
# shellcheck source=scripts/lib/build.sh
source "$(dirname -- "${BASH_SOURCE[0]}")/lib/build.sh"
# shellcheck source=scripts/lib/compile.sh
source "$root/scripts/lib/compile.sh"
# shellcheck source=scripts/lib/grading.sh
source "$root/scripts/lib/grading.sh"

goal_of() { sed -n '1s|^// ||p' "$(starter_of "$1")"; }

shown() { printf '%s\n' "${1#"$PWD"/}"; }

# Prints the exercise that the user means.
resolve() {
    local name
    for name in $(all_exercises); do
        if [[ ${1##*/} == "$name.cu" || $1 == "$name" || $1 == "${name#*_}" || $1 == "${name%%_*}" || 0$1 == "${name%%_*}" ]]; then
            echo "$name" && return
        fi
    done
    fail 2 "no exercise is called '$1'; scripts/exercise.sh lists them"
}

next_exercise() {
    local name
    for name in $(all_exercises); do
        status_of "$name"
        [[ $status == passed ]] || { echo "$name" && return; }
    done
}

copy_starters() {
    local name
    mkdir -p "$folder"
    for name in $(all_exercises); do
        [[ -e $folder/$name.cu || -L $folder/$name.cu ]] || cp "$(starter_of "$name")" "$folder/$name.cu"
    done
}

# list_all status_of|attempt
list_all() {
    local name passed=0 count=0
    for name in $(all_exercises); do
        "$1" "$name"
        count=$((count + 1))
        [[ $status == passed ]] && passed=$((passed + 1))
        if [[ $json ]]; then print_record "$name"; else printf '%-7s %-20s %s\n' "$status" "$name" "$(goal_of "$name")"; fi
    done
    [[ $json ]] || printf '\n%d of %d passed. The files are in %s\n' $passed $count "$(shown "$folder")"
    ((passed == count))
}

check_one() {
    attempt "$1"
    if [[ $json ]]; then
        print_record "$1"
    else
        printf '%s: %s\n%s\n\n%s\n' "$1" "$(goal_of "$1")" "$message" "$1: $status"
        if [[ $status != passed ]]; then
            printf '  Edit:    %s\n  Hint:    scripts/exercise.sh hint %s\n' "$(shown "$(file_of "$1")")" "$1"
            [[ $status != failed ]] || printf '  Picture: scripts/exercise.sh map %s%s\n' "$1" "$dir_option"
        fi
    fi
    [[ $status == passed ]]
}

give_hints() {
    local starter file total
    starter=$(starter_of "$1")
    file=${starter%/*}/hints/$1.txt
    total=$(awk -v RS= 'END { print NR }' "$file")
    [[ $2 =~ ^[1-9][0-9]{0,3}$ ]] || fail 2 "hint '$2': expected a number from 1 to $total"
    awk -v RS= -v n="$2" 'NR <= n { printf "Hint %d. %s\n\n", NR, $0 }' "$file"
    if (($2 < total)); then
        echo "Another: scripts/exercise.sh hint $1 $(($2 + 1))"
    else
        echo "A solution: $(shown "${starter%/*}/solutions/$1.cu")"
    fi
}

draw_map() {
    local case_number=1 width=()
    attempt "$1"
    [[ $status == passed || $status == failed ]] || fail 1 "$message"
    [[ $message =~ Case\ ([0-9]+)\ \([^$'\n']*FAILED ]] && case_number=${BASH_REMATCH[1]}
    [[ $message =~ Case\ $case_number\ \(([0-9]+)\ x ]] && width=(--width "${BASH_REMATCH[1]}")
    "$root/scripts/run.sh" --map ${width[@]+"${width[@]}"} "$(file_of "$1")" --case "$case_number"
}

folder=${PRIMER_EXERCISE_DIR:-$root/my-exercises} dir_option="" json="" backend=cpu limit=20 words=()
while (($#)); do
    [[ $1 == --*=* ]] && set -- "${1%%=*}" "${1#*=}" "${@:2}"
    case $1 in
    --dir)
        [[ -d ${2:-} ]] || fail 2 "--dir '${2:-}': there is no such folder"
        folder=$2 dir_option=" --dir $(printf %q "$2")"
        shift
        ;;
    --timeout)
        [[ ${2:-} =~ ^[1-9][0-9]{0,4}$ ]] || fail 2 "--timeout '${2:-}': expected whole seconds, from 1 to 99999"
        limit=$2
        shift
        ;;
    --json) json=yes ;;
    --cpu | --gpu) backend=${1#--} ;;
    --help | -h) print_help && exit ;;
    -*) fail 2 "unknown option '$1'; see --help" ;;
    *) words+=("$1") ;;
    esac
    shift
done
command=${words[0]:-list} exercise=""
case $command in
list | grade) ((${#words[@]} <= 1)) || fail 2 "$command takes no exercise; use check for one" ;;
check | hint | map) [[ ${words[1]:-next} == next ]] || exercise=$(resolve "${words[1]}") ;;
*) fail 2 "unknown command '$command'; expected list, check, hint, map or grade" ;;
esac

[[ $dir_option ]] || copy_starters
configure
choose_backend
build_targets primer_tools
make_work_folder

if [[ $command == list ]]; then
    list_all status_of || [[ $json ]] || echo "Next: scripts/exercise.sh check$dir_option"
    exit 0
elif [[ $command == grade ]]; then
    list_all attempt
    exit
fi
exercise=${exercise:-$(next_exercise)}
[[ $exercise ]] || { note "All the exercises are done." && exit 0; }
case $command in
check) check_one "$exercise" ;;
hint) give_hints "$exercise" "${words[2]:-1}" ;;
map) draw_map "$exercise" ;;
esac
