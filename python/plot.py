"""Draws a chart from results that were saved with --json or --csv.

  ranking     layouts and blocks, fastest first      from compareLayouts
  heatmap     2D block shapes                        from compareLayouts
  breakdown   copies against kernel against CPU      from transferTime, sumArraysPipelined
  roofline    the two peaks, and kernels under them  from peakPerformance, matmul, matmulTuned
  peers       tuned kernels against the libraries    from comparePeers

Several files overlay. A FILE of - is standard input.

Example: primer run compareLayouts --json | scripts/plot.py ranking - -o ranking.png
"""

from __future__ import annotations

import argparse
import contextlib
import io
import os
import sys
from pathlib import Path

from plotting.results import Record, ResultError, read_results

try:
    import matplotlib

    from plotting.charts import CHARTS, Series
except ImportError as missing:
    print(f"plot.py: {missing}. It needs matplotlib 3.7 or newer: pip install matplotlib", file=sys.stderr)
    sys.exit(2)


def usable_records(name: str, path: Path) -> list[Record]:
    chart = CHARTS[name]
    records = [record for record in read_results(path) if chart.takes(record)]
    if not records:
        raise ResultError(f"{path}: nothing for a {name} chart, which takes the results of {chart.source}")
    right = [record for record in records if record.verified]
    usable = [record for record in right if all(record.number(key) for key in chart.needs)]
    why = (
        "the results were wrong"
        if len(right) < len(records)
        else f"no {chart.needs[0]}; the CPU emulator measures none"
    )
    if not usable:
        raise ResultError(f"{path}: nothing to draw: {why}")
    if len(usable) < len(records):
        print(f"plot.py: {path}: left out {len(records) - len(usable)} records: {why}", file=sys.stderr)
    return usable


def gather(name: str, paths: list[Path]) -> list[Series]:
    """One series for each device in each file; the file's name tells equal devices apart."""
    groups: dict[tuple[Path, str], list[Record]] = {}
    for path in dict.fromkeys(paths):
        for record in usable_records(name, path):
            groups.setdefault((path, record.text("device")), []).append(record)
    devices = [device for _, device in groups]
    unique_stems = len({path.stem for path in paths}) == len(set(paths))
    return [
        Series(device if devices.count(device) == 1 else f"{device} ({path.stem if unique_stems else path})", records)
        for (path, device), records in groups.items()
    ]


def refuse_inputs(output: Path, paths: list[Path]) -> None:
    """Under any name: the output may be a link, and - may be redirected from it."""
    for path in paths:
        with contextlib.suppress(OSError):
            if os.path.samestat(output.stat(), os.fstat(0) if str(path) == "-" else path.stat()):
                raise ResultError(f"-o {output} would write over the input {path}. Choose another name.")
    if output.is_file() and output.resolve().suffix.lower() not in (".png", ".svg"):
        raise ResultError(f"-o {output} leads to {output.resolve()}, which is not a picture. Choose another name.")


def write_chart(name: str, paths: list[Path], output: Path) -> None:
    kind = output.suffix.lower()[1:]
    if kind not in ("png", "svg"):
        raise ResultError(f"{output}: the name must end in .png or .svg")
    refuse_inputs(output, paths)
    # Names stay text, never formulas, and the same results give the same file.
    matplotlib.rcParams.update({"text.parse_math": False, "svg.hashsalt": "0", "svg.fonttype": "none", "font.size": 11})
    image = io.BytesIO()
    CHARTS[name].draw(gather(name, paths)).savefig(image, format=kind, dpi=130, metadata={"Date": None})
    draft = output.with_name(f"{output.name}.{os.getpid()}.part")
    try:
        draft.write_bytes(image.getvalue())
        draft.replace(output)
    except OSError as error:
        draft.unlink(missing_ok=True)
        raise ResultError(f"cannot write {output}: {error.strerror}") from error


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("chart", choices=list(CHARTS))
    parser.add_argument("files", nargs="+", type=Path, metavar="FILE")
    parser.add_argument("-o", "--output", type=Path, help="a .png or .svg file [CHART.png]")
    arguments = parser.parse_args()
    output = arguments.output or Path(f"{arguments.chart}.png")
    try:
        write_chart(arguments.chart, arguments.files, output)
    except ResultError as error:
        print(f"plot.py: {error}", file=sys.stderr)
        return 2
    print(f"Wrote {output}")
    return 0


if __name__ == "__main__":
    sys.exit(main())
