"""Runs the benchmarks on this machine's GPU. Writes docs/figures.md, and the recorded runs and the
charts of the lesson pages.

It needs Linux, matplotlib, PyTorch, about 20 GiB of host memory and 24 GiB on the GPU. Lesson 18's
recorded runs also need the toolkit's debugger and profilers. The results are kept in docs/figures/,
in a folder for each card, and that page shows them all. --redraw makes the page and the charts from
those without running anything.
"""

from __future__ import annotations

import argparse
import csv
import json
import os
import re
import shutil
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from ..files import write_whole
from ..plotting.command import write_chart
from .page import write_page
from .recordings import with_new_recordings

ROOT = Path(__file__).resolve().parents[3]
BUILD = ROOT / "build-benchmarks"
FOLDER = ROOT / "docs" / "figures"
# Each picture of the lessons: its chapter, its chart, and the programs whose results it shows.
LESSON_CHARTS = [
    ("ch02_timing", "breakdown", ("transferTime", "sumArraysPipelined")),
    ("ch02_timing", "roofline", ("peakPerformance",)),
    ("ch02_matrix_layouts", "ranking", ("compareLayouts",)),
    ("ch02_matrix_layouts", "heatmap", ("compareLayouts",)),
    ("ch10_matrix_product", "roofline", ("matmul", "matmulTuned")),
]


def output_of(*command: str | Path) -> str:
    return subprocess.run(command, check=True, stdout=subprocess.PIPE, text=True, cwd=ROOT).stdout


def whole_run(program: str, *options: str) -> dict[str, float]:
    """The median wall time of five runs, and the most memory that one of them held."""
    seconds, peak_kib = [], 0
    for _ in range(5):
        start = time.monotonic()
        process = subprocess.Popen([BUILD / "bin/gpu" / program, *options], stdout=subprocess.DEVNULL)
        _, status, usage = os.wait4(process.pid, 0)
        process.returncode = os.waitstatus_to_exitcode(status)
        if process.returncode:
            raise subprocess.CalledProcessError(process.returncode, program)
        seconds.append(time.monotonic() - start)
        peak_kib = max(peak_kib, usage.ru_maxrss)
    return {"seconds": sorted(seconds)[2], "gib": peak_kib / 2**20}


def beside_nsys() -> dict[str, float]:
    """The tuned kernel's median by its own timer and by Nsight Systems, from the same launches."""
    if not shutil.which("nsys"):
        return {}
    with tempfile.TemporaryDirectory() as folder:
        report = f"{folder}/report"
        log = output_of(
            "nsys",
            "profile",
            "--trace=cuda",
            "--sample=none",
            "--cpuctxsw=none",
            "-o",
            report,
            BUILD / "bin/gpu/sumMatrixTuned",
            "--json",
        )
        table = output_of(
            "nsys", "stats", "--quiet", "--format=csv", "--report=cuda_gpu_kern_sum", f"{report}.nsys-rep"
        )
    record, _ = json.JSONDecoder().raw_decode(log, log.index("{"))
    row = next(csv.DictReader(line for line in table.splitlines() if "," in line))
    return {"own_ms": record["kernel_ms"], "nsys_ms": float(row["Med (ns)"]) / 1e6}


def folder_of(device: str) -> Path:
    return FOLDER / re.sub(r"\W+", "-", device)


def card_of_lessons() -> str:
    """The charts must show the card whose recorded runs stand beside them."""
    return str(re.findall(r"on device \d+: (.*)", (ROOT / "ch02_timing/README.md").read_text())[0])


def measure(record_lessons: bool) -> None:
    output_of("cmake", "--preset", "benchmarks")
    output_of("cmake", "--build", BUILD, "--parallel", str(len(os.sched_getaffinity(0))))
    programs = [
        "deviceQuery",
        "comparePeers",
        "compareLayouts",
        "transferTime",
        "sumArraysPipelined",
        "peakPerformance",
        "matmul",
        "matmulTuned",
    ]
    results = "".join(output_of(BUILD / "bin/gpu" / name, "--json", "--device", "0") for name in programs)
    os.environ["PRIMER_BUILD_DIR"] = str(BUILD)
    os.environ["PATH"] = f"{ROOT / 'scripts'}{os.pathsep}{os.environ['PATH']}"
    os.environ["PYTHONPATH"] = str(ROOT / "python")
    results += output_of(sys.executable, "tests/benchmarks/pytorch/beside_pytorch.py", "--json")
    runs = {
        "date": time.strftime("%Y-%m-%d"),
        "sumMatrix2D": whole_run("sumMatrix2D", "--block", "32x32"),
        "compareLayouts": whole_run("compareLayouts"),
        "nsys": beside_nsys(),
    }
    lessons = {page: with_new_recordings(page, ROOT) for page in ROOT.glob("ch*/*.md") if record_lessons}
    for page, text in lessons.items():
        write_whole(page, text)
    folder = folder_of(json.loads(results.splitlines()[0])["device"])
    folder.mkdir(parents=True, exist_ok=True)
    write_whole(folder / "results.json", results)
    write_whole(folder / "runs.json", json.dumps(runs, indent=1) + "\n")


def draw_charts() -> None:
    lines = (folder_of(card_of_lessons()) / "results.json").read_text().splitlines(keepends=True)
    with tempfile.TemporaryDirectory() as folder:
        chosen = Path(folder) / "results.json"
        for chapter, chart, programs in LESSON_CHARTS:
            chosen.write_text("".join(line for line in lines if json.loads(line)["program"] in programs))
            if chosen.read_text():
                write_chart(chart, [chosen], ROOT / chapter / "pictures" / f"{chart}.png")
    write_chart("peers", sorted(FOLDER.glob("*/results.json")), FOLDER / "peers.png")


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--redraw", action="store_true", help="use the saved results")
    parser.add_argument("--keep-lessons", action="store_true", help="add this card, and leave the lessons' runs alone")
    options = parser.parse_args()
    try:
        if not options.redraw:
            measure(record_lessons=not options.keep_lessons)
    except subprocess.CalledProcessError as error:
        print(f"{error.stdout or ''}figures.py: {error} The pages are unchanged.", file=sys.stderr)
        return error.returncode
    draw_charts()
    write_page(FOLDER, ROOT / "docs/figures.md")
    print("Wrote docs/figures.md and the lessons' figures")
    return 0
