#!/usr/bin/env bash
# Builds and tests the rows of docs/portability.md. It takes about an hour on two cores.
#
#   scripts/portability.sh [ROW...]   rows: gcc clang cuda12 cuda13 windows arm64 macos; by default, all
#
# On Debian it needs: g++ clang libomp-dev python3-venv g++-mingw-w64-x86-64-posix wine micromamba
# qemu-user g++-aarch64-linux-gnu llvm
# zig and CMake 3.25 and 4 come from PyPI, and CUDA 12 from conda-forge, into build-portability/.
set -uo pipefail
# shellcheck source=scripts/lib/build.sh
source "$(dirname -- "${BASH_SOURCE[0]}")/lib/build.sh"
area=$root/build-portability

# check CMAKE_VERSION LABELS [cmake options]
check() {
    local python=$area/cmake-$1
    [[ -x $python/bin/cmake ]] || { python3 -m venv "$python" && "$python/bin/pip" install -q "cmake==$1.*"; } || return
    export PATH=$python/bin:$PATH
    cmake -S "$root" -B "$area/$row" -DPRIMER_WERROR=ON "${@:3}" &&
        cmake --build "$area/$row" --parallel "$(cores)" &&
        ctest --test-dir "$area/$row" -R "$2" --parallel "$(cores)" --no-tests=error --output-on-failure
}

check_row() {
    case $row in
    gcc) CC=gcc CXX=g++ check 4 '^(cpu|checked|scripts|source)' -DPRIMER_GPU=OFF ;;
    clang) CC=clang CXX=clang++ check 3.25 '^(cpu|checked|scripts|source)' -DPRIMER_GPU=OFF ;;
    cuda12)
        [[ -x $area/toolkit-12/bin/nvcc ]] ||
            micromamba create -q -y -p "$area/toolkit-12" -c conda-forge cuda-nvcc=12.9 cuda-cudart-dev=12.9 || return
        check 3.25 ^gpu -DPRIMER_CPU=OFF -DPRIMER_GPU=ON -DPRIMER_BENCHMARKS=ON \
            -DCMAKE_CUDA_COMPILER="$area/toolkit-12/bin/nvcc" -DCMAKE_CUDA_HOST_COMPILER=g++
        ;;
    cuda13) check 4 ^gpu -DPRIMER_CPU=OFF -DPRIMER_GPU=ON -DPRIMER_BENCHMARKS=ON ;;
    windows)
        export WINEPREFIX=$area/wine WINEDEBUG=-all
        wineboot --init && check 4 ^cpu -DCMAKE_SYSTEM_NAME=Windows -DCMAKE_CROSSCOMPILING_EMULATOR=wine \
            -DCMAKE_C_COMPILER=x86_64-w64-mingw32-gcc-posix -DCMAKE_CXX_COMPILER=x86_64-w64-mingw32-g++-posix
        ;;
    arm64)
        check 3.25 ^cpu -DPRIMER_GPU=OFF -DCMAKE_SYSTEM_NAME=Linux -DCMAKE_SYSTEM_PROCESSOR=aarch64 \
            -DCMAKE_C_COMPILER=aarch64-linux-gnu-gcc -DCMAKE_CXX_COMPILER=aarch64-linux-gnu-g++ \
            '-DCMAKE_CROSSCOMPILING_EMULATOR=qemu-aarch64;-L;/usr/aarch64-linux-gnu'
        ;;
    macos) "$root/scripts/lib/crossToMacos.sh" "$area/macos" ;;
    esac
}

(($#)) || set -- gcc clang cuda12 cuda13 windows arm64 macos
for row in "$@"; do
    [[ $row == --help || $row == -h ]] && print_help && exit
    [[ $row =~ ^(gcc|clang|cuda12|cuda13|windows|arm64|macos)$ ]] || fail 2 "unknown row '$row'; see --help"
done
mkdir -p "$area"
status=0
for row in "$@"; do
    if (check_row) >"$area/$row.log" 2>&1; then
        printf '%-8s ok: %s tests passed, %s skipped\n' "$row" "$(grep -c ' Passed ' "$area/$row.log")" "$(grep -c '\*Skipped' "$area/$row.log")"
    else
        printf '%-8s FAILED: see %s\n' "$row" "$area/$row.log"
        status=1
    fi
done
exit $status
