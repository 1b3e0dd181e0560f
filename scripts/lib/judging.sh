# shellcheck shell=bash disable=SC2154 # root, build and work come from build.sh
# Builds a student's file together with the exercise's own check, in such a way that only that check
# can give the verdict.
#
# The check's helpers are read before the student's code, and the student's macros are undone after
# it. When all cases have passed, the helpers create a file whose name is new for each attempt.
# That name, and the function that uses it, are hidden from the student's code.

shopt -u patsub_replacement 2>/dev/null || true # an & in a path stays text

words_in() { cat "$@" | LC_ALL=C tr -cs 'A-Za-z0-9_' '\n' | grep '^[A-Za-z_]' | sort -u; }

# The compiler and the program run elsewhere, so they need the student's folder by its whole path.
whole_folder() { (CDPATH='' cd -- "$folder" && pwd); }

# Shortens the paths in $message again.
shorten_paths() {
    local whole short
    whole=$(whole_folder) short=${folder#"$PWD"/}/
    short=${short#./}
    message=${message//"$whole/"/$short}
    message=${message//"$root/"/}
}

# judged_source EXERCISE SECRET prints the whole program.
judged_source() {
    local starter home words hide="#define runCases runCases_$2"
    starter=$(starter_of "$1") home=$(home_of "$1")
    # The macros that the starter defines are the student's to set.
    words=$(words_in "$home"/checks/{"$1",[!0-9]*}.h "$root"/common/{helpers/check,basics/system}.h 2>/dev/null |
        grep -vxF -e defined -e runCases -e "$(sed -n 's/^ *# *define  *\([A-Za-z0-9_]*\).*/\1/p' "$starter")") || true
    printf '%s\n' "$hide" "#define PRIMER_VERDICT_FILE \"$2\"" '#include "exercise.h"' '#undef PRIMER_VERDICT_FILE' '#undef runCases'
    # shellcheck disable=SC2086 # one line for each word
    printf '#pragma push_macro("%s")\n' $words
    as_utf8 "$(whole_folder)/$1.cu" | LC_ALL=C sed "s|^[[:space:]]*#[[:space:]]*include *\"checks/$1.h\"||"
    printf '\n\n'
    # shellcheck disable=SC2086
    printf '#pragma pop_macro("%s")\n' $words
    printf '%s\n' '#undef runCases' "$hide" "#line 1 \"(the check of $1)\"" "#include \"checks/$1.h\""
}

# Says why the file cannot be judged, if it cannot.
objection_to() {
    local text
    text=$(as_utf8 "$(file_of "$1")" 2>&1 | LC_ALL=C tr -d '\000') || { echo "$text" && return; }
    if ! LC_ALL=C grep -aq "^[[:space:]]*#[[:space:]]*include *\"checks/$1.h\"" <<<"$text"; then
        echo "The file must keep its last line: #include \"checks/$1.h\""
    elif LC_ALL=C grep -aq '^[[:space:]]*#[[:space:]]*include.*solutions[/\\]' <<<"$text"; then
        echo "The file includes a solution. Write your own answer in it."
    fi
}

# limited SECONDS COMMAND...: runs it in $work/attempt, with its output in $work/output.
# Sets $code, and $stopped_by if a limit was passed.
# shellcheck disable=SC2034
limited() {
    code=0
    stopped_by=$(cd "$work/attempt" && TMPDIR=$PWD exec "$build/tools/primer-limit" "$1" "$work/output" "${@:2}") || code=$?
}

# build_judged EXERCISE MODE SECRET makes $work/attempt/program. Even a compiler can be made to
# run for ever, so it has limits too. The student's folder comes last, for headers of their own.
build_judged() {
    rm -rf "$work/attempt" && mkdir "$work/attempt"
    judged_source "$1" "$3" >"$work/attempt/judged.cu"
    # shellcheck disable=SC2016 # the inner shell expands these
    PRIMER_BUILD_DIR=$build limited 120 "$BASH" -c 'source "$0/build.sh"; source "$0/compile.sh"
        work=$PWD architecture=$1 include_folders=("${@:4}"); compile_file "$2" "$3" program' \
        "$root/scripts/lib" "${architecture:-}" "$2" judged.cu \
        "$root/common" "$(home_of "$1")" "$(whole_folder)"
    rm -f "$work/attempt/judged.cu"
}
