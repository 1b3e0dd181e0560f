#!/usr/bin/env bash
# Builds the emulator for Apple Silicon with zig, in the given folder, and links a checked lesson.
# Nothing can run here, but the lesson must have its lines where atos looks for them.
set -euo pipefail
root=$(cd "$(dirname -- "${BASH_SOURCE[0]}")/../.." && pwd)
mkdir -p "$1" && cd "$1"
[[ -d zig ]] || { python3 -m venv zig && zig/bin/pip install -q ziglang; }
zig=$(echo "$PWD"/zig/lib/python*/site-packages/ziglang/zig)

for tool in cc c++ ar ranlib; do
    [[ $tool == c* ]] && target="-target aarch64-macos" || target=""
    # zig loses the system's version on a preprocessed file, unless it is told the language.
    cat >"$tool" <<END
#!/usr/bin/env bash
words=()
for word in "\$@"; do
    [[ \$word == *.ii && " \$* " != *" -E "* ]] && words+=(-x c++)
    [[ \$word == cpp-output ]] && word=c
    words+=("\$word")
done
exec "$zig" $tool $target "\${words[@]}"
END
    chmod +x "$tool"
done

cmake -S "$root" -B build -DPRIMER_GPU=OFF -DPRIMER_WERROR=ON -DCMAKE_SYSTEM_NAME=Darwin -DCMAKE_SYSTEM_PROCESSOR=arm64 \
    -DCMAKE_C_COMPILER="$PWD/cc" -DCMAKE_CXX_COMPILER="$PWD/c++" -DCMAKE_AR="$PWD/ar" -DCMAKE_RANLIB="$PWD/ranlib" \
    -DCMAKE_INSTALL_NAME_TOOL=true
# zig has no iconv, so the tools are compiled, but not linked.
cmake --build build --parallel "$(nproc)" --target primer_host_nvcc cuda_emulator cuda_instrument \
    cuda_{checker,counters,journal,launches,map,trace}
for file in "$root"/{cli,cli/exercises,emulator/driver}/*.c; do
    [[ $file == *_windows.c ]] || ./cc -std=gnu11 -Wall -Wextra -Werror -c "$file" -o tool.o
done
cp build/tools/*.a build/tools/host/
build/tools/host/primer-nvcc -ccbin "$PWD/c++" --check "$root/ch05_shared_memory/reduceShared.cu" -o lesson
llvm-dwarfdump --debug-line lesson.dSYM | grep -F reduceShared.cu
echo "reduceShared ... Passed with its lines"
