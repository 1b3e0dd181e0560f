# shellcheck shell=bash disable=SC2154 # root comes from build.sh, and other_files from compile.sh
# run.sh's options for --map. They reach maps/trace.c in PRIMER_MAP_* variables, since the arguments
# are the program's.

# shellcheck source=scripts/lib/outputs.sh
source "$root/scripts/lib/outputs.sh"

map_option="" # the last that was given
unset PRIMER_MAP_WIDTH PRIMER_MAP_BY PRIMER_MAP_SVG PRIMER_MAP_HTML

print_map_help() {
    cat <<'HELP'

With --map:
  --width N      the elements in a row; --width NAME=N is for one buffer, and may be repeated
  --by WHAT      number and colour by block, warp, thread or, in shared memory, bank
  --svg FILE, --html FILE
                 also write a figure, or a page to explore
HELP
}

is_map_option() { [[ $1 =~ ^--(width|by|svg|html)$ ]]; }

# set_map_option OPTION VALUE
set_map_option() {
    [[ $2 ]] || fail 2 "$1 needs a value"
    case $1 in
    --width) export PRIMER_MAP_WIDTH=${PRIMER_MAP_WIDTH:+$PRIMER_MAP_WIDTH }$2 ;;
    --by) export PRIMER_MAP_BY=$2 ;;
    --svg) export PRIMER_MAP_SVG=$2 ;;
    --html) export PRIMER_MAP_HTML=$2 ;;
    esac
    # shellcheck disable=SC2034 # run.sh reads it
    map_option=$1
}

# prepare_map FILE [args]
prepare_map() {
    protect_inputs --svg "${PRIMER_MAP_SVG:-}" "$@" ${other_files[@]+"${other_files[@]}"}
    protect_inputs --html "${PRIMER_MAP_HTML:-}" "$@" ${other_files[@]+"${other_files[@]}"}
    export PRIMER_MAP_TITLE=${1##*/}
}
