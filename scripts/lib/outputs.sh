# shellcheck shell=bash
# Keeps an output option away from the files that a run reads.

# protect_inputs OPTION OUTPUT WORD...: ends the script if a word, or standard input, is the output
# under any name. A word may also be a program's --option=FILE.
protect_inputs() {
    local word
    [[ -f $2 ]] || return 0
    for word in "${@:3}" /dev/stdin; do
        [[ ! $2 -ef $word && ! $2 -ef ${word#*=} ]] ||
            fail 2 "$1 '$2' would write over the input '$word'. Choose another name."
    done
}
