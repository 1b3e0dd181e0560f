# shellcheck shell=bash disable=SC2154 # root, build and work come from build.sh
# Compiles a user's .cu file inside $work, so that nothing is written beside it.

# Prints the file as UTF-8, under a #line that keeps its name. Compilers cannot read UTF-16, and
# the second byte of a GBK character may be a backslash, which joins the next line to a comment.
as_utf8() {
    local encoding=""
    printf '#line 1 "%s"\n' "$(printf '%s' "$1" | LC_ALL=C tr '\n"\134' "?'/")" # nvcc cannot take those
    case $(od -An -N3 -tx1 "$1" | tr -d ' ') in
    efbbbf) tail -c +4 "$1" && return ;;
    fffe* | feff*) encoding=UTF-16 ;;
    *) iconv -f UTF-8 -t UTF-8 "$1" >/dev/null 2>&1 || encoding=GB18030 ;;
    esac
    if [[ $encoding ]] && iconv -f $encoding -t UTF-8 "$1" >"$work/converted" 2>/dev/null; then
        cat "$work/converted"
    else
        cat "$1"
    fi
}

compile_for_gpu() {
    local flags host
    read -r -a flags <<<"$(setting nvcc_flags)"
    # The program runs once, here, so machine code for this GPU is enough, and quicker to make.
    if [[ ${architecture:-} && ${flags[*]} == *"code=sm_$architecture "* && $(setting gpus) != chosen ]]; then
        read -r -a flags <<<"$(setting nvcc_flags | sed 's/-gencode=[^ ]*//g') -gencode=arch=compute_$architecture,code=sm_$architecture"
    fi
    host=$(setting nvcc_host)
    [[ $(setting openmp) == -fopenmp && $host != *clang* ]] && flags+=(-Xcompiler=-fopenmp)
    [[ ${PRIMER_RUN_ONCE:-} ]] || flags+=(-DPRIMER_NO_NVTX) # only a profiler wants that large header
    # nvcc hands its arguments to a shell, so it is shown only names that were made here.
    ln -sfn "$(CDPATH='' cd -- "$2" && pwd)" "$work/yours"
    "$(setting nvcc)" ${host:+-ccbin "$host"} "${flags[@]}" -O2 -lineinfo -Wno-deprecated-gpu-targets --threads 0 \
        -I "$work/yours" "${includes[@]}" "$work/source/program.cu" -o "$1" -ldl
}

compile_for_emulator() {
    local cxx mode=$3 openmp first=() options=(-O2) libraries=("$build/tools/libcuda_emulator.a")
    cxx=$(setting cxx)
    read -r -a openmp <<<"$(setting openmp)"
    if [[ $mode == cpu ]]; then
        options+=(${openmp[@]+"${openmp[@]}"})
        first=("${options[@]}")
    else
        [[ -f $build/tools/libcuda_$mode.a ]] || { note "--check and --map need Linux, WSL or macOS, and a build without PRIMER_SANITIZE." && return 1; }
        first=(-DCUDA_EMULATOR_CHECK)
        options=(-gdwarf-4 -fsanitize=thread)
        if [[ $(setting cxx_id) == GNU ]]; then
            options+=(-Og --param=tsan-instrument-func-entry-exit=0)
        else
            options+=(-O0 -mllvm -tsan-instrument-read-before-write -mllvm -tsan-instrument-func-entry-exit=0)
        fi
        libraries=("$build/tools/libcuda_$mode.a" "${libraries[@]}")
        [[ $OSTYPE == darwin* ]] || libraries+=("-Wl,--wrap=memcpy,--wrap=memmove,--wrap=memset" -ldl)
    fi
    # Older CUDA code is full of these, and nvcc lets them pass.
    options+=(-Wno-narrowing -Wno-write-strings -Wno-register -Wno-unused-result)
    [[ $(setting cxx_id) == GNU ]] || options+=(-Wno-parentheses-equality -Wno-unused-value)

    "$cxx" -std=gnu++17 "${first[@]}" -iquote "$2" -I "$root/emulator/include" "${includes[@]}" \
        -include cuda_runtime.h -E -x c++ "$work/source/program.cu" -o "$work/preprocessed.ii" &&
        "$build/tools/cuda-rewrite" "$work/preprocessed.ii" "$work/rewritten.ii" &&
        "$cxx" -std=gnu++17 "${options[@]}" -c "$work/rewritten.ii" -o "$1.o" &&
        "$cxx" "$1.o" "${libraries[@]}" ${openmp[@]+"${openmp[@]}"} -pthread -o "$1"
}

# Reads the compiler's errors, and names the parts of CUDA among them.
name_missing_features() {
    local calls='(cuda[A-Z]|cu[A-Z]|cublas|curand|cufft|nvtx|atomic[A-Z]|make_|__[a-z])[A-Za-z0-9_]*'
    local headers='(cu|nv|thrust/|cooperative_groups|mma|helper_|texture_|sm_)[A-Za-z0-9_/.]*' name
    {
        grep -aE 'error: .*(not declared|not been declared|undeclared|does not name|unknown type|no member)' "$1" |
            sed 's/.*error: //; s/did you mean.*//' | grep -aowE "$calls"
        grep -aE 'error: .*(No such file|file not found)' "$1" | sed 's/.*error: //' | grep -aowE "$headers"
    } | sort -u | while read -r name; do
        note "If $name is part of CUDA, the CPU emulator does not support it: see docs/emulator.md."
    done
}

# compile_file MODE FILE OUTPUT, where MODE is gpu, cpu, checker or map. Messages go to stderr.
compile_file() {
    local folder line status=0 includes=(-I "$root/common" -I "$root" -I "$root/emulator/compat")
    for folder in "$root"/ch*/exercises; do includes+=(-I "$folder"); done
    folder=$(dirname -- "$2")
    mkdir -p "$work/source"
    as_utf8 "$2" >"$work/source/program.cu"
    if [[ $1 == gpu ]]; then
        compile_for_gpu "$3" "$folder" >"$work/compiler.log" 2>&1 || status=$?
    else
        compile_for_emulator "$3" "$folder" "$1" >"$work/compiler.log" 2>&1 || status=$?
    fi
    while IFS= read -r line; do
        line=${line//"$work/yours"/"$folder"}
        note "${line//"$work/source/program.cu"/"$2"}"
    done <"$work/compiler.log"
    [[ $status == 0 || $1 == gpu ]] || name_missing_features "$work/compiler.log" || true
    return $status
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
