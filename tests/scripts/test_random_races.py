"""Random kernels whose races are known: the checker must find just those, for any seed.

A kernel is a list of steps that all threads take. Two accesses race unless a chain of barriers and
warp syncs leads from the earlier to the later, which `races` works out with a set for each thread.
"""

import json
import os
import random
from typing import NamedTuple

from support import Case

SEED = int(os.environ.get("PRIMER_SEED", "11"))
KERNELS, WARP = 160, 32
STATEMENTS = {
    "read": "sum += {};",
    "write": "{} = __LINE__ << 16 | blockIdx.x << 8 | t;",
    "atomic": "atomicAdd(&{}, 1);",
}


class Access(NamedTuple):
    kind: str
    threads: range
    flip: int  # thread t takes element t ^ flip


class Meeting(NamedTuple):
    lanes: int  # aligned groups of this many threads meet; 0 for the whole block


class Kernel(NamedTuple):
    threads: int
    blocks: int
    memory: str  # "shared"; "own" for a part of a buffer for each block; "common" for one part
    steps: list


def random_kernel(dice):
    threads, steps = dice.choice([32, 64, 128]), []
    for _ in range(dice.randint(2, 5)):
        first = dice.choice([0, 0, dice.randrange(threads)])
        active = range(first, dice.choice([threads, threads, dice.randint(first + 1, threads)]))
        flip = dice.choice([0, 1, 4, 8, 16, 32, 64]) % threads
        steps.append(Access(dice.choice(["read", "read", "write", "write", "atomic"]), active, flip))
        steps += [Meeting(dice.choice([0, 0, 32, 32, 16, 8, 2])) for _ in range(dice.choice([0, 1, 1, 1, 2]))]
    return Kernel(threads, dice.choice([1, 2]), dice.choice(["shared", "shared", "own", "own", "common"]), steps)


def races(kernel):
    """The pairs of steps that race, each as a set of one or two positions."""
    found, history = set(), []
    knows = [set() for _ in range(kernel.threads)]
    for position, step in enumerate(kernel.steps):
        if isinstance(step, Meeting):
            size = step.lanes or kernel.threads
            groups = [set().union(*knows[first : first + size]) for first in range(0, kernel.threads, size)]
            knows = [set(groups[thread // size]) for thread in range(kernel.threads)]
            continue
        history.append((position, step))
        for thread in step.threads:
            knows[thread].add((position, thread))
            for earlier, other in history:
                rival = thread ^ step.flip ^ other.flip
                clash = rival in other.threads and (other.kind != step.kind or step.kind == "write")
                across_blocks = kernel.memory == "common" and kernel.blocks > 1
                if clash and (across_blocks or (earlier, rival) not in knows[thread]):
                    found.add(frozenset((earlier, position)))
    return found


def statement(step):
    if isinstance(step, Access):
        access = STATEMENTS[step.kind].format(f"m[t ^ {step.flip}]")
        return f"if (t >= {step.threads.start} && t < {step.threads.stop}) {access}"
    if not step.lanes:
        return "__syncthreads();"
    return f"__syncwarp({(1 << step.lanes) - 1}u << (t % {WARP} / {step.lanes} * {step.lanes}));"


def program(kernels):
    """Returns the source, and for each of its lines that is a step, the kernel and the position."""
    lines, places = [], {}
    for number, kernel in enumerate(kernels):
        memory = {
            "shared": f"__shared__ int m[{kernel.threads}]; m[t] = 0; __syncthreads();",
            "own": "int *m = all + blockIdx.x * blockDim.x;",
            "common": "int *m = all;",
        }[kernel.memory]
        lines.append(f"__global__ void k{number}(int *all) {{ int t = threadIdx.x, sum = 0; {memory}")
        for position, step in enumerate(kernel.steps):
            lines.append(statement(step))
            places[len(lines)] = number, position
        lines.append("all[256 + blockIdx.x * blockDim.x + t] = sum; }")
    lines.append("int main(int, char **argv) { int *d; cudaMalloc(&d, 2048); cudaMemset(d, 0, 2048);")
    for number, kernel in enumerate(kernels):
        lines.append(f"if (atoi(argv[1]) == {number // 40}) k{number}<<<{kernel.blocks}, {kernel.threads}>>>(d);")
    return "\n".join([*lines, "return cudaFree(d); }"]), places


class RandomKernels(Case):
    def test_just_the_known_races_are_found(self):
        dice = random.Random(SEED)
        kernels = [random_kernel(dice) for _ in range(KERNELS)]
        expected = [races(kernel) for kernel in kernels]
        self.assertTrue(KERNELS / 4 < sum(map(bool, expected)) < KERNELS * 3 / 4, "too few of one sort")

        source, places = program(kernels)
        binary, reported = self.compile("checker", self.write("random.cu", source)), set()
        for batch in range(KERNELS // 40):  # so that the list of findings does not overflow
            self.call(binary, batch, status=None, env={"CUDA_EMULATOR_FINDINGS": "found.json"}, timeout=120)
            for record in map(json.loads, (self.folder / "found.json").read_text().splitlines()):
                self.assertEqual(record["kind"], "race", record)
                other = int(record["message"].split("The other access is at random.cu:")[1].split()[0])
                number, position = places[record["line"]]
                self.assertIn({position, places[other][1]}, expected[number], (record, kernels[number]))
                reported.add(number)
        missed = [kernels[number] for number in range(KERNELS) if expected[number] and number not in reported]
        self.assertEqual(missed, [])
