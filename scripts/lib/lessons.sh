# shellcheck shell=bash disable=SC2154 # root, build and backend come from run.sh
# The chapters' programs, as run.sh presents them.

tour() {
    local stop words stops=(
        "hello"
        "vectorAdd"
        "threadMap --nx 13 --ny 7 --block 4x3 --at 6,4"
        "compareLayouts --block 32 --block 256 --block 16x16 --block 1x32"
    )
    build_targets {hello,vectorAdd,threadMap,compareLayouts}_"$backend"
    printf '$ cat ch02_programming_model/hello.cu\n'
    cat "$root/ch02_programming_model/hello.cu"
    for stop in "${stops[@]}"; do
        printf '\n$ scripts/run.sh %s\n' "$stop"
        read -r -a words <<<"$stop"
        "$build/bin/$backend/${words[0]}" "${words[@]:1}"
    done
    printf '\nNext: ch02_programming_model/README.md, the first of seven lessons. They lead to a sum and a\ntranspose at the speed of NVIDIA'"'"'s libraries. scripts/run.sh --list shows every program.\n'
}

# check_options NAME FILE [options]. A first program would ignore them, so it is not given any.
check_options() {
    (($# > 2)) && grep -q '^int main(void)' "$2" || return 0
    [[ $3 == --help || $3 == -h ]] && sed -n '/^\/\//!q; s|^// \{0,1\}||p' "$2" && exit
    fail 2 "$1 takes no options. To experiment, change ${2#"$root"/} and run it again."
}
