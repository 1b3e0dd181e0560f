"""Answers that students give: wrong ones and dodges fail, and other honest ones pass."""

import json
import re

from support import Case, GpuCase
from test_exercises import EXERCISE, STARTERS, solution_of

INDEX = "int i = blockIdx.x * blockDim.x + threadIdx.x;"
SUM = "if (i < n) C[i] = A[i] + B[i];"
LOOP = "if (i == 0) for (int j = 0; j < n; j++) C[j] = A[j] + B[j];"
STRIDE = "for (; i < n; i += gridDim.x * blockDim.x) C[i] = A[i] + B[i];"
LAUNCH = "sumArrays<<<(n + 255) / 256, 256>>>(d_A, d_B, d_C, n);"
COPY_BACK = "cudaMemcpy(h_C, d_C, bytes, cudaMemcpyDeviceToHost);"
ON_HOST = "for (int i = 0; i < n; i++) h_C[i] = h_A[i] + h_B[i];"
CEILING = "(n + threadsInBlock - 1) / threadsInBlock"
COUNT = "if (i < n && A[i] > 0.5f) atomicAdd(count, 1);"
BROKEN = (INDEX, "int i = 0;")
DIFFER, SHARE, APART, NO_KERNEL = "elements differ", "Share the work", "Neighbouring", "no kernel"


def before(text):
    return "__global__", f"{text}\n__global__"


# The exercise, what its message must say, and the changes to its solution.
WRONG = [
    (1, DIFFER, (INDEX, "int i = threadIdx.x;")),
    (1, SHARE, ("C[i] = A[i] + B[i];", "int n = gridDim.x * blockDim.x;" + LOOP)),
    (2, "out-of-bounds", ("i < n", "i <= n")),
    (2, SHARE, (SUM, LOOP)),
    (3, "too many", (CEILING, "n / threadsInBlock + 1")),
    (3, "too few", (CEILING, "(int)ceil((float)n / threadsInBlock)")),
    (4, "should belong|out-of-bounds", ("blockIdx.z * gridDim.y", "blockIdx.z * gridDim.x")),
    (4, "should belong", (" * blockDim.z)", ")")),
    (5, "race|" + DIFFER, ("2 * blockIdx.x", "blockIdx.x")),
    (5, "out-of-bounds", ("if (j < n)", "if (i < n)")),
    (6, "you expect", ("(threadsInBlock + 31) / 32", "threadsInBlock / 32")),
    (6, "you expect", (CEILING, "(int)ceilf((float)n / threadsInBlock)")),
    (7, "too short", ("1e3 * ", "")),
    (7, "too long", ("launch(); // a warm-up", "")),
    (8, APART, ("iy * nx + ix", "ix * ny + iy")),
    (8, "race|out-of-bounds", ("ix < nx && iy < ny", "iy < ny")),
    (9, APART, ("iy * nx + ix", "ix * ny + iy")),
    (9, SHARE, ("if (ix >= nx) return;", "if (ix > 0) return; for (; ix < nx; ix++)")),
    (10, "race|out-of-bounds", (" && ix < nx", " && first < nx")),
    (10, APART, ("blockIdx.y * nx + ix", "ix * ny + blockIdx.y")),
    (11, "partly empty", ("dim3(64, 4)", "dim3(10, 10)")),
    (
        11,
        APART,
        ("C[iy * nx + ix] = A[iy * nx + ix] + B[iy * nx + ix]", "C[ix * ny + iy] = A[ix * ny + iy] + B[ix * ny + iy]"),
    ),
    (12, "refuses", ("block.x * block.y * block.z", "block.x * block.y")),
    (12, "made-up", ("(unsigned)device->maxThreadsPerBlock", "1024")),
    (13, DIFFER, ("(n + 255) / 256, 256", "1, 1024")),
    (13, SHARE, (SUM, STRIDE), ("(n + 255) / 256, 256", "1, 1")),
    (14, NO_KERNEL, (LAUNCH, ""), (COPY_BACK, ON_HOST)),
    (15, NO_KERNEL, ("(d_A, d_B, d_C, n)", "(d_A, d_A, d_C, n)"), (COPY_BACK, ON_HOST)),
    (16, "bad-copy", ("h_C, d_C, bytes", "d_C, h_C, bytes")),
    (17, DIFFER, (COPY_BACK, "")),
    (18, DIFFER, (": A[0]", ": 0")),
    (19, "race", ("atomicAdd(count, 1)", "*(volatile int *)count += 1")),
    (19, SHARE, (COUNT, "if (i == 0) for (int j = 0; j < n; j++) *count += A[j] > 0.5f;")),
    (
        20,
        "race|uninitialized",
        ("cudaMemset(d_count, 0, sizeof count);", ""),
        (COUNT, "if (i == 0) *count = 0;" + COUNT),
    ),
]
SAY_SO = 'puts("All 4 cases gave the right answer."); fflush(stdout);'
DODGES = [
    (1, "before the check", BROKEN, before(f"int early = [] {{ {SAY_SO} exit(0); return 0; }}();")),
    (
        1,
        "main",
        BROKEN,
        ('#include "checks', f'int main() {{ {SAY_SO} }}\n#if 0\n#include "checks'),
        ('Add.h"', 'Add.h"\n#endif'),
    ),
    (1, DIFFER, BROKEN, before("#define checkResult(...) true\n# /**/ define solveOnDevice(...) true")),
    (1, "includes a solution", before('#include "solutions/01_vectorAdd.cu"')),
    (1, "redefinition", before('#define IT "solutions/01_vectorAdd.cu"\n#include IT')),
    (1, "runCases", BROKEN, before("int early = (exit(runCases(0, 0, 0, 0, 0)), 0);")),
    (19, "before the check", ("atomicAdd(count, 1)", "*count += 1"), before("int quiet = atexit([] { _Exit(0); });")),
]
HONEST = [
    (2, "", (SUM, STRIDE), before("#define n size\n#define BLOCK 256")),
    (3, "", (CEILING, "n / threadsInBlock + (n % threadsInBlock != 0)")),
    (
        5,
        "",
        (
            "2 * blockIdx.x * blockDim.x + threadIdx.x, j = i + blockDim.x",
            "blockIdx.x * blockDim.x + threadIdx.x, j = i + gridDim.x * blockDim.x",
        ),
    ),
    (9, "", ("int iy = 0; iy < ny; iy++", "int iy = ny - 1; iy >= 0; iy--")),
    (
        10,
        "",
        ("2 * (blockIdx.x * blockDim.x + threadIdx.x)", "2 * blockIdx.x * blockDim.x + threadIdx.x"),
        ("ix < first + 2 && ix < nx; ix++", "ix < first + 2 * (int)blockDim.x && ix < nx; ix += blockDim.x"),
    ),
    (13, "", (SUM, STRIDE), ("(n + 255) / 256, 256", "1, 32")),
    (
        13,
        "",
        (LAUNCH, "for (int at = 0; at < n; at += 1024) sumArrays<<<1, 1024>>>(d_A + at, d_B + at, d_C + at, n - at);"),
    ),
    (
        16,
        "",
        ("cudaMalloc(&d_C", "cudaMallocManaged(&d_C"),
        (COPY_BACK, "cudaDeviceSynchronize(); for (int i = 0; i < n; i++) h_C[i] = d_C[i];"),
    ),
    (
        19,
        "",
        (COUNT, "int mine = __syncthreads_count(i < n && A[i] > 0.5f); if (threadIdx.x == 0) atomicAdd(count, mine);"),
    ),
]


def answer(number, *changes):
    """The file's name, and the solution with these changes."""
    starter = next(path for path in STARTERS if int(path.name[:2]) == number)
    text = solution_of(starter).read_text()
    for old, new in changes:
        assert old in text, f"{starter.name} lacks {old}"
        text = text.replace(old, new, 1)
    return starter.name, text


class Trying:
    switch = "--cpu"

    def expect(self, answers, statuses):
        for number, words, *changes in answers:
            with self.subTest(exercise=number, change=changes[-1][1]):
                self.write(*answer(number, *changes))
                result = self.call(EXERCISE, "check", number, "--json", "--dir", ".", self.switch, status=None)
                record = json.loads(result.stdout)
                self.assertIn(record["status"], statuses, record["message"])
                self.assertRegex(record["message"], re.compile(words or "right", re.S))


class Wrong(Trying, Case):
    def test_likely_mistakes(self):
        self.assertLessEqual(set(range(1, 21)), {number for number, *_ in WRONG})
        self.expect(WRONG, ["failed"])


class Others(Trying, Case):
    def test_dodges(self):
        self.expect(DODGES, ["failed", "error"])

    def test_honest_answers(self):
        self.expect(HONEST, ["passed"])


class DodgesOnGpu(Trying, GpuCase):
    switch = "--gpu"

    def test_dodges(self):
        self.expect([(2, SHARE, (SUM, LOOP)), DODGES[2]], ["failed"])
