"""The profiler's estimate of cost, against an H100's times. docs/figures.md quotes what it finds.

tests/counters/ladders/course.csv has the times of the lessons' recorded runs. `command` is a smaller
job of the same kind, and `launches` are those of its launches that make up the step.
"""

import csv
import itertools
import json
import re

from support import PRIMER, ROOT, WITH_NVCC, Case, need, setting

FOLDER = ROOT / "tests/counters/ladders"
CLEARLY_SLOWER = 1.5


def pairs_in(steps):
    """Of (ladder, name, ms, cost): how many pairs an H100 tells apart, and those that cost has wrong."""
    pairs = [(a, b) for a, b in itertools.permutations(steps, 2) if a[0] == b[0] and a[2] >= CLEARLY_SLOWER * b[2]]
    return len(pairs), [(a[1], b[1]) for a, b in pairs if a[3] <= b[3]]


class Ladders(Case):
    def records(self, *words, cwd=None):
        return [
            json.loads(line)
            for line in self.call(PRIMER, "profile", "--cpu", "--json", *words, cwd=cwd).stdout.splitlines()
        ]

    def assert_published(self, title, steps):
        pairs, wrong = pairs_in(steps)
        row = re.search(rf"(?m)^\| {re.escape(title)}.*", (ROOT / "docs/figures.md").read_text())[0]
        self.assertIn(f"| {len(steps)} | {pairs - len(wrong)} of {pairs} |", row, wrong)
        return wrong

    def judge(self, title, source):
        times = {
            row["kernel"]: float(row["ms"]) for row in csv.DictReader((FOLDER / "h200.csv").read_text().splitlines())
        }
        steps = [
            (re.match("[a-z]+", record["kernel"])[0], record["kernel"], times[record["kernel"]], record["cost"])
            for record in self.records(FOLDER / source)
        ]
        self.assert_published(title, steps)

    def test_single_parts_of_a_gpu(self):
        self.judge("Single parts", "parts.cu")

    def test_ladders_that_the_model_has_not_seen(self):
        self.judge("Others", "unseen.cu")

    def test_the_course(self):
        rows = list(csv.DictReader((FOLDER / "course.csv").read_text().splitlines()))
        commands = {row["command"] for row in rows}
        runs = dict(self.side_by_side(lambda folder, command: self.records(*command.split(), cwd=folder), commands))
        steps = [
            (
                row["ladder"],
                row["step"],
                float(row["ms"]),
                sum(runs[row["command"]][int(i)]["cost"] for i in row["launches"].split()),
            )
            for row in rows
        ]
        self.assertEqual(self.assert_published("The course's", steps), [])


SEVERAL = """
template <int N> __global__ void hold(float *a, int rounds)
{
    float r[N], sum = 0;
#pragma unroll
    for (int k = 0; k < N; k++) r[k] = a[k * 1024 + threadIdx.x];
    for (int n = 0; n < rounds; n++)
#pragma unroll
        for (int k = 0; k < N; k++) r[k] = r[k] * r[(k + 1) % N] + 1;
#pragma unroll
    for (int k = 0; k < N; k++) sum += r[k];
    a[threadIdx.x] = sum;
}
int main(int argc, char **)
{
    float *a;
    cudaMalloc(&a, 96 << 12);
    cudaMemset(a, 0, 96 << 12);
    hold<2><<<1, 1024>>>(a, 1);
    hold<96><<<1, argc > 1 ? 256 : 1024>>>(a, 1);
    return cudaFree(a);
}
"""


class Registers(Case):
    def setUp(self):
        super().setUp()
        need(setting("nvcc")[0], "nvcc")
        self.write("a.cu", SEVERAL)

    def call(self, *command, **options):
        return super().call(*command, **{**options, "env": {**WITH_NVCC, **options.get("env", {})}})

    def test_each_kernel_has_its_row(self):
        text = self.call(PRIMER, "profile", "--cpu", "a.cu", "fits").stdout
        self.assertRegex(text, r"hold +1024 +\d\d +0 +100%\n +hold +256 +1\d\d +0 +25% +registers\n")

    def test_a_block_that_needs_too_many(self):
        result = self.call(ROOT / "scripts/primer", "check", "--json", "a.cu", status=1)
        (finding,) = map(json.loads, result.stdout.splitlines())
        self.assertEqual((finding["kind"], finding["file"], finding["line"]), ("bad-launch", "a.cu", 20))
        self.call(ROOT / "scripts/primer", "check", "a.cu", "fits")
        bounds = re.search(r"__launch_bounds__\(\d+\)", finding["fix"])[0]
        self.write("a.cu", SEVERAL.replace("void hold", f"void {bounds} hold"))
        self.call(ROOT / "scripts/primer", "check", "a.cu")
