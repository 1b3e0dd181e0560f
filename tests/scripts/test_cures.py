"""Follows the advice of the checker and of the profiler, and sees that it helps."""

import json
import re

from support import ROOT, SANITIZED, Case

FOLDER = ROOT / "tests/cures"
CURE = re.compile(r'CURE\((\w+),\s+"([\w-]+)",\s+"([^"]+)"\)')
# These rest on the checker's malloc, whose place ASan takes.
NEED_OWN_HEAP = {"mallocOfCount", "pastMalloc"}


def tested_advice():
    return [advice for source in FOLDER.glob("*.cu") for _, _, advice in CURE.findall(source.read_text())]


class Checker(Case):
    def findings(self, binary, case):
        self.call(binary, case, env={"CUDA_EMULATOR_FINDINGS": "findings"}, status=None, timeout=60)
        return [json.loads(line) for line in (self.folder / "findings").read_text().splitlines()]

    def follow(self, name, architecture="sm_80"):
        source = FOLDER / name
        options = [f"-arch={architecture}", "--extended-lambda"]
        faulty = self.compile("checker", source, *options).rename(self.folder / "faulty")
        cured = self.compile("checker", source, *options, "-DCURED")
        cases = CURE.findall(source.read_text())
        self.assertEqual(len(cases), source.read_text().count("CURE("))
        for case, kind, advice in cases:
            if SANITIZED and case in NEED_OWN_HEAP:
                continue
            with self.subTest(case):
                found = self.findings(faulty, case)
                self.assertTrue(
                    [f for f in found if f["kind"] == kind and advice in f.get("fix", f.get("causes", ""))], found
                )
                self.assertEqual(self.findings(cured, case), [])

    def test_indexes(self):
        self.follow("indexes.cu")

    def test_order(self):
        self.follow("order.cu")

    def test_asynchronous_work(self):
        self.follow("asynchronous.cu", "sm_90a")

    def test_calls(self):
        self.follow("calls.cu")

    def test_libraries(self):
        self.follow("libraries.cu")

    def test_operations(self):
        self.follow("operations.cu")


class Profiler(Case):
    def test_the_cost_falls(self):
        source = FOLDER / "profiled.cu"
        binary = self.compile("counters", source)
        report = self.call(binary, env={"PRIMER_ALL_KERNELS": 1}).stdout.split("These have the same inputs")[0]
        sections = re.split(r"(?m)^(\w+), grid ", report)[1:]
        said = {kernel: " ".join(text.split()) for kernel, text in zip(sections[::2], sections[1::2])}
        self.call(binary, env={"PRIMER_RECORDS": "records"})
        records = map(json.loads, (self.folder / "records").read_text().splitlines())
        costs = {record["kernel"]: record["cost"] for record in records}
        cures = re.findall(r"(?m)^// (\w+) -> (\w+): (.*)", source.read_text())
        for kernel, cured, advice in cures:
            with self.subTest(kernel):
                self.assertIn(advice, said[kernel])
                self.assertLess(costs[cured], costs[kernel])
        for given in re.findall(
            r"Help: (.*?)(?= \S+\.cu:\d| The loads that repeat| The wait for|$)", "\n".join(said.values()), re.M
        ):
            self.assertTrue(any(advice in given for _, _, advice in cures), given)
        self.assertNotIn("block.x", said["naiveInSquares"])  # wider blocks would load more sectors
        self.assertNotIn("block.x", said["fewColumns"])  # they would idle
        self.assertNotIn("tile", said["runByThread"])  # nvcc loads the loop's limit once
        self.assertIn("No line is wasteful", said["tiled"])
