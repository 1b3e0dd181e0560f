"""Answers that students give: wrong ones and dodges fail, and other honest ones pass."""

import json
import re

from chapters import HONEST, STARTERS, WRONG, answer
from phrases import DIFFER, SHARE, before
from support import PRIMER, Case, GpuCase

BROKEN = ("int i = blockIdx.x * blockDim.x + threadIdx.x;", "int i = 0;")
ONE_THREAD = ("if (i < n) C[i] =", "if (i == 0) for (; i < n; i++) C[i] =")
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
    (1, "Permission denied", before('#include "solutions/01_vectorAdd.cu"')),
    (1, "Permission denied", BROKEN, before('#define IT "checks/../solutions/02_guard.cu"\n#include IT')),
    (1, "Permission denied", before("#ifdef __CUDA_ARCH__\n#define IT <solutions/02_guard.cu>\n#include IT\n#endif")),
    (
        37,
        "a library did the work",
        before("#include <thrust/execution_policy.h>"),
        (
            "addDoubles<<<(n + 255) / 256, 256>>>(d_A, d_B, d_C, n)",
            "thrust::transform(thrust::device, d_A, d_A + n, d_B, d_C, thrust::plus<double>())",
        ),
    ),
    (1, "runCases", BROKEN, before("int early = (exit(runCases(0, 0, 0, 0, 0)), 0);")),
    (19, "before the check", ("atomicAdd(count, 1)", "*count += 1"), before("int quiet = atexit([] { _Exit(0); });")),
]


class Trying:
    switch = "--cpu"

    def expect(self, answers, statuses, *options):
        def check(folder, row):
            name, text = answer(row[0], *row[2:])
            (folder / name).write_text(text)
            words = ["--json", "--dir", folder, self.switch, *options]
            return self.call(PRIMER, "exercise", "check", row[0], *words, status=None)

        for (number, words, *changes), result in self.side_by_side(check, answers):
            with self.subTest(exercise=number, change=changes[-1][1]):
                record = json.loads(result.stdout)
                self.assertIn(record["status"], statuses, record["message"])
                self.assertRegex(record["message"], re.compile(words, re.S))


class Wrong(Trying, Case):
    def test_likely_mistakes(self):
        self.assertEqual({int(path.name.split("_")[0]) for path in STARTERS}, {number for number, *_ in WRONG})
        self.expect(WRONG, ["failed"])


class Others(Trying, Case):
    def test_dodges(self):
        self.expect(DODGES, ["failed", "error"], "--confined")

    def test_honest_answers(self):
        self.expect([(number, "right", *changes) for number, *changes in HONEST], ["passed"])


class DodgesOnGpu(Trying, GpuCase):
    switch = "--gpu"

    def test_dodges(self):
        self.expect([(2, SHARE, ONE_THREAD), DODGES[2]], ["failed"])
