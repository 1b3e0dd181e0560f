# shellcheck shell=bash disable=SC2154 # root, build and work come from build.sh
# Compiles a user's .cu file inside $work, so that nothing is written beside it.

# What run.sh's -D, -I, --with and --debug ask for.
defines=() include_folders=() other_files=() debug=""

primer_nvcc() { "$build/tools/primer-nvcc" "$@"; }

# Prints the file as UTF-8, under a #line that keeps its name.
as_utf8() { primer_nvcc --print-utf8 "$(as_path "$1")"; }

# A file's name, so that it cannot be taken for an option.
as_path() { if [[ $1 == -* ]]; then printf '%s\n' "./$1"; else printf '%s\n' "$1"; fi; }

# Like nvcc, primer-nvcc cuts a value at any comma that is not written so.
comma='\,'

# compile_for_emulator MODE OUTPUT FILE...
compile_for_emulator() {
    local define flags=()
    [[ $1 == cpu ]] || flags=("--${1%er}") # checker is --check
    [[ $debug ]] && flags+=(-G)
    [[ $(setting openmp) ]] && flags+=(-Xcompiler -fopenmp)
    (($# == 3)) || flags+=(-rdc=true)
    for define in ${defines[@]+"${defines[@]}"}; do flags+=(-D "${define//,/$comma}"); done
    primer_nvcc ${flags[@]+"${flags[@]}"} "${includes[@]}" -o "$2" "${@:3}"
}

# nvcc hands its arguments to a shell, so it is shown only names that were made here. These two
# add such a name to $arguments, and note in $made and $real what it stands for.
add_folder_for_nvcc() {
    made+=("$work/folder${#made[@]}.d") real+=("$1")
    ln -sfn "$(CDPATH='' cd -- "$1" && pwd)" "${made[${#made[@]} - 1]}"
    arguments+=(-I "${made[${#made[@]} - 1]}")
}

add_file_for_nvcc() {
    local copy=$work/source/file${#made[@]}.cu
    case $1 in *.c | *.cc | *.cpp | *.cxx | *.o | *.a) copy=${copy%.cu}.${1##*.} ;; esac
    made+=("$copy") real+=("$1") arguments+=("$copy")
    case $1 in
    *.o | *.a) cp "$1" "$copy" ;;
    *) primer_nvcc --copy-utf8 "${includes[@]}" "$1" -o "$copy" ;;
    esac
}

# Sets $flags to nvcc's options for this machine.
choose_nvcc_flags() {
    local host
    read -r -a flags <<<"$(setting nvcc_flags) -Wno-deprecated-gpu-targets --threads 0"
    # The program runs once, here, so machine code for this GPU is enough, and quicker to make.
    if [[ ${architecture:-} && ${flags[*]} == *"code=sm_$architecture "* && $(setting gpus) != chosen ]]; then
        read -r -a flags <<<"$(sed -E 's/-gencode=[^ ]*//g' <<<"${flags[*]}") -gencode=arch=compute_$architecture,code=sm_$architecture"
    fi
    host=$(setting nvcc_host)
    [[ $host ]] && flags+=(-ccbin "$host")
    [[ $(setting openmp) == -fopenmp && $host != *clang* ]] && flags+=(-Xcompiler=-fopenmp)
    [[ ${PRIMER_RUN_ONCE:-} ]] || flags+=(-DPRIMER_NO_NVTX) # only a profiler wants that large header
    if [[ $debug ]]; then flags+=(-g -G); else flags+=(-O2 -lineinfo); fi
}

# compile_for_gpu OUTPUT FILE...
compile_for_gpu() {
    local flags arguments=() made=() real=() item line i status=0
    choose_nvcc_flags
    (($# == 2)) || flags+=(-rdc=true)
    rm -rf "$work/source" && mkdir "$work/source"
    for item in "${@:2}"; do add_folder_for_nvcc "$(dirname -- "$item")"; done
    for item in "${folders[@]}"; do add_folder_for_nvcc "$item"; done
    for item in "${@:2}"; do add_file_for_nvcc "$item" || return; done
    for item in ${defines[@]+"${defines[@]}"}; do
        [[ $item == *=* ]] || item=$item=1
        printf '#undef %s\n#define %s %s\n' "${item%%[=(]*}" "${item%%=*}" "${item#*=}"
    done >"$work/defines.h"

    "$(setting nvcc)" "${flags[@]}" -include "$work/defines.h" "${arguments[@]}" -o "$1" -ldl >"$work/compiler.log" 2>&1 || status=$?
    while IFS= read -r line; do
        for i in "${!made[@]}"; do
            [[ $line != *"${made[i]}"* ]] || line=${line%%"${made[i]}"*}${real[i]}${line#*"${made[i]}"}
        done
        note "$line"
    done <"$work/compiler.log"
    return $status
}

# compile_file MODE FILE OUTPUT, where MODE is gpu, cpu, checker, map or counters. Messages go to stderr.
compile_file() {
    local item files=() includes=()
    local folders=(${include_folders[@]+"${include_folders[@]}"} "$root/common" "$root" "$root/emulator/compat" "$root"/ch*/exercises)
    for item in "${folders[@]}"; do includes+=(-I "${item//,/$comma}"); done
    for item in "$2" ${other_files[@]+"${other_files[@]}"}; do files+=("$(as_path "$item")"); done
    if [[ $1 == gpu ]]; then
        compile_for_gpu "$3" "${files[@]}"
    else
        [[ $2 == *.cu ]] || includes+=(-x cu)
        compile_for_emulator "$1" "$3" "${files[@]}"
    fi
}

# Prints the path of one of the toolkit's programs, or fails.
find_cuda_tool() {
    local nvcc candidate
    nvcc=$(setting nvcc)
    for candidate in "$(command -v "$1")" "${nvcc%/*}/$1" /usr/local/cuda/bin/"$1" \
        /opt/nvidia/nsight-systems*/*/bin/"$1" /opt/nvidia/nsight-compute/*/"$1"; do
        [[ -f $candidate && -x $candidate ]] && printf '%s\n' "$candidate" && return
    done
    return 1
}
