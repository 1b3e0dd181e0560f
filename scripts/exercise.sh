#!/usr/bin/env bash
# Exercises that check themselves. Your copies live in my-exercises/, and are never overwritten.
#
#   scripts/exercise.sh [list]               your progress, in lesson order
#   scripts/exercise.sh check [EXERCISE]     check one; without a name, the next that is not done
#   scripts/exercise.sh watch [EXERCISE]     check again each time that you save; Ctrl-C ends it
#   scripts/exercise.sh hint [EXERCISE [N]]  the first N hints
#   scripts/exercise.sh map [EXERCISE]       draw what the kernel did in the case that fails
#   scripts/exercise.sh grade                check them all afresh; exits 0 only if all pass
#
# An exercise is named by its number or its name: 2, guard or 02_guard.
#   --dir FOLDER       use the files there, and write nothing into it
#   --only LIST        just these exercises, as in 1-5,8
#   --set FOLDER       an instructor's own exercises, in place of the course's
#   --json             one record a line, for list, check and grade
#   --gpu              check on the GPU too; the default is the emulator, with run.sh's --check
#   --timeout SECONDS  stop an endless loop after this long [20]
#
# For instructors (docs/grading.md and docs/writing-exercises.md):
#   scripts/exercise.sh grade --class FOLDER|ZIP [--jobs N] [--json|--csv] [--feedback FOLDER]
#   scripts/exercise.sh new NAME --set FOLDER   a working starter, check, hints and solution
#   scripts/exercise.sh prove                   each starter fails, and each solution passes
#   scripts/exercise.sh gradescope FILE.zip     an autograder
# Grading runs the students' code with your rights. It is no sandbox.
set -euo pipefail
# shellcheck source=scripts/lib/build.sh
source "$(dirname -- "${BASH_SOURCE[0]}")/lib/build.sh"
# shellcheck source=scripts/lib/compile.sh
source "$root/scripts/lib/compile.sh"
# shellcheck source=scripts/lib/exercises.sh
source "$root/scripts/lib/exercises.sh"
# shellcheck source=scripts/lib/judging.sh
source "$root/scripts/lib/judging.sh"
# shellcheck source=scripts/lib/grading.sh
source "$root/scripts/lib/grading.sh"
# shellcheck source=scripts/lib/practice.sh
source "$root/scripts/lib/practice.sh"
# shellcheck source=scripts/lib/authoring.sh
source "$root/scripts/lib/authoring.sh"

folder="" set="" only="" class="" jobs="" feedback="" json="" csv="" backend=cpu limit=20
dir_option="" set_option="" words=()
while (($#)); do
    [[ $1 == --*=* ]] && set -- "${1%%=*}" "${1#*=}" "${@:2}"
    case $1 in
    --dir | --set | --only | --class | --jobs | --feedback | --timeout)
        [[ ${2:-} && $2 != --* ]] || fail 2 "$1 needs a value"
        case $1 in
        --dir) folder=$2 dir_option=" --dir $(printf %q "$2")" ;;
        --set) set=$2 set_option=" --set $(printf %q "$2")" ;;
        --timeout) limit=$2 ;;
        *) printf -v "${1#--}" %s "$2" ;;
        esac
        shift
        ;;
    --json | --csv) printf -v "${1#--}" yes ;;
    --cpu | --gpu) backend=${1#--} ;;
    --help | -h) print_help && exit ;;
    -*) fail 2 "unknown option '$1'; see --help" ;;
    *) words+=("$1") ;;
    esac
    shift
done
command=${words[0]:-list} exercise=""
[[ $limit =~ ^[1-9][0-9]{0,4}$ ]] || fail 2 "--timeout '$limit': expected whole seconds, from 1 to 99999"
[[ ${jobs:-1} =~ ^[1-9][0-9]{0,2}$ ]] || fail 2 "--jobs '$jobs': expected a number from 1 to 999"
[[ -z $folder || -d $folder ]] || fail 2 "--dir '$folder': there is no such folder"
[[ -z $json || -z $csv ]] || fail 2 "--json and --csv: choose one"
[[ $class || -z $csv$jobs$feedback ]] || fail 2 "--csv, --jobs and --feedback go with grade --class"
[[ -z $class || ($command == grade && -z $folder) ]] || fail 2 "--class goes with grade, and takes the place of --dir"
if [[ $command == new ]]; then
    [[ $set && ${#words[@]} == 2 ]] || fail 2 "expected: new NAME --set FOLDER"
    find_exercises
    new_exercise "${words[1]}"
    exit
fi

if [[ $set ]]; then
    [[ -d $set ]] || fail 2 "--set '$set': there is no such folder"
    set=$(CDPATH='' cd -- "$set" && pwd)
fi
find_exercises
((${#names[@]})) || fail 2 "'$set' has no exercises yet. To make one: scripts/exercise.sh new NAME$set_option"
choose_exercises
case $command in
list | grade | prove) ((${#words[@]} <= 1)) || fail 2 "$command takes no exercise; use --only, or check for one" ;;
check | watch | hint | map) [[ ${words[1]:-next} == next ]] || exercise=$(resolve "${words[1]}") ;;
gradescope) ((${#words[@]} == 2)) || fail 2 "expected: gradescope FILE.zip" ;;
*) fail 2 "unknown command '$command'; expected list, check, watch, hint, map, grade, new, prove or gradescope" ;;
esac

# classroom COMMAND [arguments]: the instructor's tools, which need Python.
classroom() {
    local name
    have python3 || fail 2 "this needs Python 3.9 or newer, as python3"
    for name in $(chosen_by_number); do set -- "$@" "--starter=$(starter_of "$name")"; done
    PRIMER_BUILD_DIR=$build exec python3 -B "$root/scripts/classroom" "$@" "--set=$set" "--timeout=$limit"
}

[[ $command != gradescope ]] || classroom package "$(as_path "${words[1]}")"
[[ -z $class || -e $class ]] || fail 2 "--class '$class': there is no such folder or zip file"
if [[ -z $folder$class && $command != prove ]]; then
    folder=${PRIMER_EXERCISE_DIR:-$root/my-exercises}${set:+/${set##*/}}
    copy_starters
fi
configure
choose_backend
build_targets primer_tools
[[ -z $class ]] || classroom grade "$(as_path "$class")" "--backend=$backend" "--jobs=${jobs:-$(cores)}" \
    "--feedback=$feedback" ${json:+--json} ${csv:+--csv}
make_work_folder

case $command in
list) list_progress ;;
grade) grade_folder ;;
prove) prove_exercises ;;
watch) watch_exercises "$exercise" ;;
*)
    exercise=${exercise:-$(next_exercise)}
    [[ $exercise ]] || { note "All the exercises are done." && exit 0; }
    case $command in
    check) check_one "$exercise" ;;
    hint) give_hints "$exercise" "${words[2]:-1}" ;;
    map) draw_map "$exercise" ;;
    esac
    ;;
esac
