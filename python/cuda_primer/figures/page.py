"""The GPUs' part of docs/figures.md. Every figure in it comes from the saved results."""

from __future__ import annotations

import json
import statistics
from collections import defaultdict
from pathlib import Path

from ..files import write_whole
from ..plotting.charts import figure_of, size_text
from ..plotting.results import Record, read_results


def table(header: list[str], rows: list[list[str]]) -> str:
    if not rows:
        return "The saved results do not have this yet."
    return "\n".join("| " + " | ".join(row) + " |" for row in [header, ["---"] * len(header), *rows])


def cells(record: Record, **formats: str) -> list[str]:
    return [format(figure_of(record, key), spec) for key, spec in formats.items()]


class Card:
    """What was measured on one GPU."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self.of: dict[str, list[Record]] = defaultdict(list)
        for record in read_results(folder / "results.json"):
            self.of[record.text("program")].append(record)
        self.runs = json.loads((folder / "runs.json").read_text())
        self.device = self.of["deviceQuery"][0]
        self.name = self.device.text("device").removeprefix("NVIDIA ")

    def facts(self) -> list[str]:
        return [
            f"[{self.name}](figures/{self.folder.name}/results.json)",
            *cells(self.device, sms=".0f", peak_gbps=".0f"),
            self.device.text("runtime_version"),
            *cells(self.of["sumArraysPipelined"][0], cpu_threads=".0f"),
            self.runs["date"],
        ]

    def whole_runs(self) -> list[str]:
        runs = [self.runs["sumMatrix2D"], self.runs["compareLayouts"]]
        return [self.name, *(f"{run['seconds']:.2f} s, {run['gib']:.2f} GiB" for run in runs)]

    def timers(self) -> list[str]:
        times = self.runs["nsys"]
        return [self.name, *(f"{times[key]:.4f}" if times else "not measured" for key in ("own_ms", "nsys_ms"))]


def peers_table(cards: list[Card], task: str, data: str = "", against_copy: bool = False) -> str:
    rows, names, ratios = [], [], {}
    for card in cards:
        records = [record for record in card.of["comparePeers"] if record.text("task") == task]
        records = [record for record in records if not data or record.text("data") == data]
        if not records:
            continue
        names = list(dict.fromkeys(record.text("kernel") for record in records))
        for size in dict.fromkeys(size_text(record) for record in records):
            speeds = {each.text("kernel"): figure_of(each, "gbps") for each in records if size_text(each) == size}
            tuned = next(record for record in records if size_text(record) == size)
            libraries = [speeds[name] for name in names[1:] if name != "cudaMemcpy"]
            ratios = {"Tuned / best library": max(libraries)} if libraries else {}
            ratios |= {"Tuned / copy": speeds["cudaMemcpy"]} if against_copy else {}
            rows.append(
                [
                    card.name.split()[0],
                    size.removesuffix(" x 1"),
                    *(f"{speed:.0f}" for speed in speeds.values()),
                    *(f"{speeds[names[0]] / other:.3f}" for other in ratios.values()),
                    *cells(tuned, kernel_ms=".4f", percent_of_peak=".1f"),
                ]
            )
    return table(["Card", "Size", "Tuned", *names[1:], *ratios, "Tuned, ms", "% of peak"], rows)


def product_table(cards: list[Card], task: str) -> str:
    rows, library = [], ""
    for card in cards:
        records = [record for record in card.of["comparePeers"] if record.text("task") == task]
        name, ratios = card.name.split()[0], []
        for ours, theirs in zip(records, records[1:]):
            if not theirs.text("kernel").startswith("cublas"):  # a toolkit may lack it
                continue
            library, speeds = theirs.text("kernel"), [figure_of(each, "gflops") / 1e3 for each in (ours, theirs)]
            ratios.append(speeds[0] / speeds[1])
            size = " x ".join(cells(ours, ny=".0f", nx=".0f", nk=".0f"))
            figures = [*(f"{speed:.1f}" for speed in speeds), f"{ratios[-1]:.3f}", *cells(ours, kernel_ms=".4f")]
            rows.append([name, size, *figures])
        if ratios:
            rows.append([name, "Geometric mean", "", "", f"{statistics.geometric_mean(ratios):.3f}", ""])
    return table(["Card", "M x N x K", "Ours", library, "Ours / library", "Ours, ms"], rows)


def pairs_beside_pytorch(card: Card, kernel: str) -> list[tuple[Record, Record]]:
    records = [record for record in card.of["besidePytorch"] if record.text("task") == kernel]
    return list(zip(records[::2], records[1::2]))


def pytorch_table(cards: list[Card], kernel: str) -> str:
    """In TFLOP/s where the records count the operations, and otherwise in GB/s."""
    rows, peer = [], ""
    for card in cards:
        name, ratios = card.name.split()[0], []
        for pair in pairs_beside_pytorch(card, kernel):
            flop, peer = pair[0].number("flop"), pair[1].text("kernel")
            speeds = [flop / figure_of(each, "kernel_ms") / 1e9 if flop else figure_of(each, "gbps") for each in pair]
            ratios.append(speeds[0] / speeds[1])
            rows.append([name, pair[0].text("shape"), *(f"{speed:.0f}" for speed in speeds), f"{ratios[-1]:.3f}"])
        if ratios:
            rows.append([name, "Geometric mean", "", "", f"{statistics.geometric_mean(ratios):.3f}"])
    return table(["Card", "Shape", "Ours", peer, "Ours / peer"], rows)


def model_table(cards: list[Card]) -> str:
    rows = []
    for card in cards:
        for ours, theirs in pairs_beside_pytorch(card, "generate"):
            ms = figure_of(ours, "kernel_ms")
            row = [card.name.split()[0], ours.text("shape"), *cells(ours, kernel_ms=".3f", gbps=".0f")]
            row += [*cells(ours, plain_ms=".3f", compiled_ms=".3f"), f"{figure_of(theirs, 'kernel_ms') / ms:.2f}"]
            rows.append([*row, *cells(ours, bytes_ms=".3f"), f"{ms / figure_of(ours, 'bytes_ms'):.2f}"])
    header = ["Card", "Shape", "Ours", "GB/s", "PyTorch", "Compiled", "Our gain", "With 8 bits", "Gain of 8 bits"]
    return table(header, rows)


def write_page(folder: Path, page: Path) -> None:
    cards = [Card(results.parent) for results in sorted(folder.glob("*/results.json"))]
    sections = [
        "# Figures",
        "`scripts/figures.py` measures a GPU and writes this page, down to [the emulator](#the-emulator). It also "
        "writes the recorded runs and the charts in the lessons; with `--keep-lessons` it only adds a card here. "
        "[reference.md](reference.md#timing) gives the method.",
        table(
            ["Card, and its records", "SMs", "Peak, GB/s", "CUDA", "Host threads", "Measured"],
            [card.facts() for card in cards],
        ),
        "## The tuned kernels and the libraries",
        "`comparePeers`, from the `benchmarks` preset, in GB/s, with a cold cache. Small sizes show mostly the cost "
        "of a launch. The chart has a dot for each size.",
        "![Each tuned kernel's speed at each size, as a multiple of its library's](figures/peers.png)",
        "### The sum",
        "Ints, into a 64-bit total. The time of `reduceTuned` includes setting the total to zero.",
        peers_table(cards, "reduce"),
        "### The transpose",
        peers_table(cards, "transpose"),
        "### The matrix sum",
        "The copy moves two arrays and the others three.",
        peers_table(cards, "add"),
        "Under `primer profile --counters sumMatrixTuned` an H100's memory is over 90% busy, and moves no more "
        "bytes than the three matrices hold. A trick that gains under 1% stays out of the lesson. These do not "
        "reach that: more elements for each thread, `__restrict__`, streaming hints, a barrier between the loads "
        "and the store, prefetching, and bulk asynchronous copies. Marking the loads `evict_last` gains a few "
        "percent on one short launch, and under 1% when launches follow each other.",
        "### The histogram",
        "Bytes into 256 bins, whose clearing is timed too. Ours have 64 bits, and CUB's 32. With even bytes:",
        peers_table(cards, "histogram", "even"),
        "With every byte one value:",
        peers_table(cards, "histogram", "same"),
        "### The blur",
        "Floats, with any 5 x 5 weights.",
        peers_table(cards, "blur", against_copy=True),
        "### The scan",
        "Inclusive, of 32-bit integers. The time of `scanTuned` includes clearing its tiles' statuses.",
        peers_table(cards, "scan", against_copy=True),
        "### The sort",
        "`sortTuned`, on random keys of 32 bits. GB/s counts each key once in and once out.",
        peers_table(cards, "sort"),
        "### The merge",
        "Of two sorted halves, with the kernel that finds the tiles.",
        peers_table(cards, "merge"),
        "### The sparse product",
        "The size is the entries, and GB/s counts 8 bytes for each. Neither side's plan is timed. "
        "Ours is `threadToRow` for the stencil, and otherwise `equalShares`. With even rows:",
        peers_table(cards, "sparse", "even"),
        "With the stencil:",
        peers_table(cards, "sparse", "stencil"),
        "With skewed rows:",
        peers_table(cards, "sparse", "skewed"),
        "### The matrix product",
        "In TFLOP/s, on random numbers from -1 to 1. A plan is made once for its shape, and is not timed. "
        "`matmulTuned`, on floats and without TF32:",
        product_table(cards, "matmul"),
        "Its speed moves by about 5% with the compiler's choice of registers, so another nvcc may give another figure.",
        "### The tensor cores",
        "In TFLOP/s, with halves in and floats out. At these speeds a card reaches its power limit and lowers its "
        "clock, so ours and the library's take turns. Both get sides that are padded to multiples of 16. "
        "`matmulTensor`:",
        product_table(cards, "tensor"),
        "`matmulMma`:",
        product_table(cards, "mma"),
        "`matmulHopper`:",
        product_table(cards, "hopper"),
        "### The softmax",
        peers_table(cards, "softmax", against_copy=True),
        "## Beside PyTorch",
        "[beside_pytorch.py](../tests/benchmarks/pytorch/beside_pytorch.py), with PyTorch "
        + " and ".join(
            sorted({each.text("torch").split("+")[0] for card in cards for each in card.of["besidePytorch"]})
        )
        + ". `softmaxTuned`, in GB/s:",
        pytorch_table(cards, "softmaxTuned"),
        "### Attention",
        "In bfloat16 and in TFLOP/s, without the masked scores. Heads x tokens x width is 2^25. The peers are two back "
        "ends of `scaled_dot_product_attention`. `attentionTensor`:",
        pytorch_table(cards, "attentionTensor"),
        "`attentionHopper`:",
        pytorch_table(cards, "attentionHopper"),
        "### The language model",
        "`generate`, in ms for a token, with 256 tokens of context. "
        "[PyTorch's model](../tests/benchmarks/pytorch/llama.py) is replayed as a graph, plain or compiled with "
        "coordinate descent tuning. Our gain is over the faster of the two. Each layer is compiled by itself, "
        "and other ways to write or compile that model can be quicker.",
        model_table(cards),
        "## The labs' timer",
        "The median of the same launches of `sumMatrixTuned`, in ms.",
        table(["Card", "The program's timer", "Nsight Systems"], [card.timers() for card in cards]),
        "## Whole runs",
        "From start to end, and the most host memory that a run held.",
        table(["Card", "`sumMatrix2D --block 32x32`", "`compareLayouts`"], [card.whole_runs() for card in cards]),
    ]
    _, heading, rest = page.read_text().partition("## The emulator\n")
    write_whole(page, "\n\n".join([*sections, heading + rest]))
