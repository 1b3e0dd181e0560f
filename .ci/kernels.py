"""Assembles every lesson's kernels for the cards that students own, and fails where one could not be launched.

A kernel's largest block is the one in its __launch_bounds__, or else 1024 threads. The arguments go to nvcc.
"""

from __future__ import annotations

import itertools
import os
import re
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from unity import ROOT, write_joined

ARCHITECTURES = "75", "86", "90a", "120"  # a T4 or an RTX 20; an RTX 30; an H100; an RTX 50
REGISTERS, STATIC_SHARED_BYTES = 65536, 48 << 10  # the most that a block may have, on each of them


def faults_in(ptx: str, report: str) -> Iterator[str]:
    bounds = {
        name: int(x) * int(y or 1) * int(z or 1)
        for name, x, y, z in re.findall(r"\.entry (\w+)\([^{]*?\.maxntid (\d+)(?:, (\d+))?(?:, (\d+))?", ptx)
    }
    kernels = re.findall(r"(?s)entry function '(\w+)'.*?Used (\d+) registers([^\n]*)", report)
    assert len(kernels) == ptx.count(".entry "), "ptxas's report was not understood"
    for symbol, registers, rest in kernels:
        name = symbol.rpartition("of_")[2]  # its lesson, and its own name as the linker spells it
        threads, shared = bounds.get(symbol, 1024), re.search(r"(\d+) bytes smem", rest)
        # Registers go in steps of 8, to warps on four schedulers.
        if -(-int(registers) // 8) * 8 * -(-threads // 128) * 128 > REGISTERS:
            yield f"{name} takes {registers} registers, too many for {threads} threads. Give it __launch_bounds__"
        if shared and int(shared[1]) > STATIC_SHARED_BYTES:
            yield f"{name} takes {shared[1]} bytes of shared memory"


def assemble(source: Path, architecture: str, options: list[str]) -> list[str]:
    ptx = source.with_name(f"{source.stem}-{architecture}.ptx")
    report = ""
    for words in (["-ptx", str(source), "-o", str(ptx)], ["-cubin", "-Xptxas=-v", str(ptx), "-o", os.devnull]):
        command = ["nvcc", *options, f"-gencode=arch=compute_{architecture},code=sm_{architecture}", *words]
        result = subprocess.run(command, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True)
        report = result.stdout
        if result.returncode:
            return [f"sm_{architecture}: {report}"]
    return [f"sm_{architecture}: {fault}" for fault in faults_in(ptx.read_text(), report)]


def main() -> int:
    with tempfile.TemporaryDirectory() as folder, ThreadPoolExecutor(os.cpu_count()) as pool:
        lessons = [path for path in sorted(ROOT.glob("ch*/*.cu")) if path.stem != "libraries"]  # those are NVIDIA's
        jobs = itertools.product(write_joined(Path(folder), 1, lessons), ARCHITECTURES)
        found = pool.map(lambda job: assemble(job[0], job[1], sys.argv[1:]), jobs)
        faults = [fault for each in found for fault in each]
    print(*faults, sep="\n", end="\n" if faults else "", file=sys.stderr)
    return 1 if faults else 0


if __name__ == "__main__":
    sys.exit(main())
