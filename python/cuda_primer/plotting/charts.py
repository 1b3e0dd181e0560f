"""The charts. Each takes one Series for each GPU, and overlays them."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass

from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.patches import Patch

from .results import Record

# Okabe and Ito's colours, which stay apart for colour-blind eyes.
COLOURS = ["#0072b2", "#e69f00", "#009e73", "#cc79a7", "#56b4e9", "#d55e00", "#999999", "#f0e442"]
LAYOUT_PREFIX = "sumMatrixOnGPU"
LAYOUTS = ["2D", "1D", "Mix", "Tuned"]
# Where colour tells the layout, these tell the GPUs apart.
HATCHES = ["", "///", "...", "xxx", "\\\\\\", "ooo", "+++", "|||"]
DASHES = ["--", ":", "-."]


@dataclass
class Series:
    label: str
    records: list[Record]


def figure_of(record: Record, key: str) -> float:
    return record.number(key) or 0.0


def colour(index: int) -> str:
    return COLOURS[index % len(COLOURS)]


def size_text(record: Record) -> str:
    if record.number("nx"):
        return f"{figure_of(record, 'nx'):.0f} x {figure_of(record, 'ny'):.0f}"
    return f"{figure_of(record, 'n'):,.0f} elements"


def at_largest_size(series: Series) -> Series:
    largest = size_text(max(series.records, key=lambda record: figure_of(record, "n")))
    records = [record for record in series.records if size_text(record) == largest]
    return Series(f"{series.label}, {largest}", records)


def tidy(axes: Axes, title: str, x_label: str) -> None:
    axes.set_title(title, loc="left", fontweight="bold")
    axes.set_xlabel(x_label)
    axes.spines[["top", "right"]].set_visible(False)
    axes.set_axisbelow(True)
    axes.grid(axis="x", color="#e4e4e4")


def layout_of(record: Record) -> str:
    return record.text("kernel").replace(LAYOUT_PREFIX, "")


def launch_name(record: Record) -> str:
    x, y, _ = record.shape("block")
    layout = layout_of(record)
    return f"{layout} {x}x{y}" if layout == "2D" else f"{layout} {x}"


def draw_ranking(all_series: list[Series]) -> Figure:
    all_series = [at_largest_size(series) for series in all_series]
    speeds = [{launch_name(r): figure_of(r, "gbps") for r in series.records} for series in all_series]
    names = sorted(
        {name for own in speeds for name in own}, key=lambda name: ([own.get(name, 0) for own in speeds], name)
    )
    figure = Figure(
        figsize=(9, 1.8 + len(names) * (0.12 + 0.14 * len(speeds)) + 0.5 * len(speeds)), layout="constrained"
    )
    axes = figure.subplots()
    height = 0.8 / len(speeds)
    layouts = {launch_name(record): layout_of(record) for series in all_series for record in series.records}
    known = list(dict.fromkeys([*LAYOUTS, *layouts.values()]))
    colours = {layout: colour(index) for index, layout in enumerate(known) if layout in layouts.values()}
    keys: list[Artist] = [Patch(color=fill, label=f"{layout} layout") for layout, fill in colours.items()]
    for index, (series, own) in enumerate(zip(all_series, speeds)):
        rows = [names.index(name) + 0.4 - (index + 0.5) * height for name in own]
        hatch, fills = HATCHES[index % len(HATCHES)], [colours[layouts[name]] for name in own]
        bars = axes.barh(rows, list(own.values()), height, color=fills, hatch=hatch, edgecolor="white")
        keys.append(Patch(facecolor="#777777", edgecolor="white", hatch=hatch, label=series.label))
        axes.bar_label(bars, fmt="%.0f", padding=3, fontsize=9)
        percent = figure_of(series.records[0], "percent_of_peak")
        if percent:
            peak = 100 * figure_of(series.records[0], "gbps") / percent
            dashes = DASHES[index % len(DASHES)]
            keys.append(axes.axvline(peak, color="#555555", linestyle=dashes, label="the peak of its memory"))
    axes.set_yticks(range(len(names)), names)
    axes.set_ylim(-0.7, len(names) - 0.3)
    tidy(axes, "Matrix sum by layout and block", "GB/s")
    axes.legend(handles=keys[: len(colours)], loc="lower right", framealpha=1)
    figure.legend(handles=keys[len(colours) :], loc="outside lower left", frameon=False)
    return figure


def draw_block_shapes(axes: Axes, series: Series, fastest: float) -> None:
    speeds = {record.shape("block")[:2]: figure_of(record, "gbps") for record in series.records}
    widths, heights = sorted({x for x, _ in speeds}), sorted({y for _, y in speeds})
    table = [[speeds.get((x, y), float("nan")) for x in widths] for y in heights]
    axes.imshow(table, cmap="cividis", vmin=0, vmax=fastest, origin="lower", aspect="auto")
    for (x, y), speed in speeds.items():
        ink = "black" if speed > 0.55 * fastest else "white"
        axes.text(widths.index(x), heights.index(y), f"{speed:.0f}", ha="center", va="center", color=ink)
    axes.set_xticks(range(len(widths)), [str(x) for x in widths])
    axes.set_yticks(range(len(heights)), [str(y) for y in heights])
    axes.set(xlabel="block.x", ylabel="block.y")
    axes.set_title(series.label, fontsize=11)


def draw_heatmap(all_series: list[Series]) -> Figure:
    all_series = [at_largest_size(series) for series in all_series]
    columns = min(len(all_series), 3)
    rows = -(-len(all_series) // columns)
    figure = Figure(figsize=(1 + 6 * columns, 0.4 + 4.6 * rows), layout="constrained")
    fastest = max(figure_of(record, "gbps") for series in all_series for record in series.records)
    for index, series in enumerate(all_series):
        draw_block_shapes(figure.add_subplot(rows, columns, index + 1), series, fastest)
    figure.suptitle("2D matrix sum by block shape, GB/s (blank: not run)", fontweight="bold")
    return figure


def breakdown_rows(series: Series) -> list[tuple[str, dict[str, float]]]:
    rows = []
    for record in series.records:
        parts = {"copy in": "copy_in_ms", "kernel": "kernel_ms", "copy out": "copy_out_ms"}
        if record.number("copy_in_ms") is None:
            parts = {"whole trip": "total_ms"}
        rows.append((record.text("method"), {part: figure_of(record, key) for part, key in parts.items()}))
    last = series.records[-1]
    rows.append((f"CPU, threads: {figure_of(last, 'cpu_threads'):.0f}", {"CPU loop": figure_of(last, "cpu_ms")}))
    return rows


def draw_breakdown(all_series: list[Series]) -> Figure:
    # transferTime and sumArraysPipelined run at different sizes, so each gets its own panel.
    panels = [
        at_largest_size(
            Series(f"{series.label}, {program}", [r for r in series.records if r.text("program") == program])
        )
        for program in sorted(
            {record.text("program") for series in all_series for record in series.records}, reverse=True
        )
        for series in all_series
        if any(record.text("program") == program for record in series.records)
    ]
    inks = dict(zip(["copy in", "kernel", "copy out", "whole trip", "CPU loop"], [COLOURS[i] for i in (0, 5, 4, 2, 6)]))
    figure = Figure(figsize=(9, 0.6 + 2.5 * len(panels)), layout="constrained")
    handles, scales = {}, dict[str, Axes]()
    for index, panel in enumerate(panels):
        axes = figure.add_subplot(len(panels), 1, index + 1, sharex=scales.get(size_text(panel.records[0])))
        scales[size_text(panel.records[0])] = axes
        rows = breakdown_rows(panel)
        for row, (_, parts) in enumerate(rows):
            total = 0.0
            for part, ms in parts.items():
                handles[part] = axes.barh(row, ms, 0.65, left=total, color=inks[part])[0]
                total += ms
            kernel = f" (kernel {parts['kernel']:.2g})" if "kernel" in parts else ""
            axes.annotate(f"{total:.3g}{kernel}", (total, row), (4, 0), textcoords="offset points", va="center")
        axes.set_yticks(range(len(rows)), [name for name, _ in rows])
        axes.invert_yaxis()
        axes.margins(x=0.25)
        tidy(axes, panel.label, "ms, from host memory to host memory")
    figure.legend(list(handles.values()), list(handles), loc="outside lower center", ncols=5, frameon=False)
    return figure


def name_points(axes: Axes, intensity: float, speeds: dict[str, float], to_left: bool) -> None:
    """Names that would overlap move down, and a line leads to each from its point."""
    ceiling = float("inf")
    for name in sorted(speeds, key=lambda name: -speeds[name]):
        ceiling = min(0.75 * speeds[name], 0.72 * ceiling)
        line = {"arrowstyle": "-", "color": "#999999", "relpos": (int(to_left), 0.5), "shrinkB": 5}
        place, ground = (intensity / 1.3 if to_left else intensity * 1.3, ceiling), {"color": "white", "pad": 1}
        axes.annotate(
            name,
            (intensity, speeds[name]),
            place,
            ha="right" if to_left else "left",
            va="center",
            arrowprops=line,
            bbox=ground,
        )


def draw_roofline(all_series: list[Series]) -> Figure:
    figure = Figure(figsize=(9, 5.5), layout="constrained")
    axes = figure.subplots()
    named: dict[float, dict[str, float]] = {}
    widest = 16 * max(64, *(figure_of(each, "kernel_flop_per_byte") for one in all_series for each in one.records))
    for index, series in enumerate(all_series):
        gflops, gbps = (figure_of(series.records[0], key) for key in ("peak_gflops", "peak_gbps"))
        label = f"{series.label}: {gflops / 1e3:.3g} TFLOP/s, {gbps:.0f} GB/s"
        axes.loglog(
            [1 / 32, gflops / gbps, widest], [gbps / 32, gflops, gflops], color=colour(index), linewidth=2, label=label
        )
        tensor_gflops = max(figure_of(record, "peak_tensor_gflops") for record in series.records)
        if tensor_gflops:
            roof = [gflops / gbps, tensor_gflops / gbps, widest], [gflops, tensor_gflops, tensor_gflops]
            label = f"Its tensor cores: {tensor_gflops / 1e3:.0f} TFLOP/s"
            axes.loglog(*roof, color=colour(index), linewidth=2, linestyle="--", label=label)
        for record in series.records:
            intensity, speed = figure_of(record, "kernel_flop_per_byte"), figure_of(record, "gflops")
            if not intensity or not speed:
                continue
            axes.plot(intensity, speed, "o", color=colour(index), markersize=9, markeredgecolor="black")
            if not any(record.text("kernel") in kernels for kernels in named.values()):
                named.setdefault(intensity, {})[record.text("kernel")] = speed
    for intensity, kernels in named.items():
        name_points(axes, intensity, kernels, to_left=any(intensity < other <= 8 * intensity for other in named))
    axes.set_ylabel("GFLOP/s")
    for axis in (axes.xaxis, axes.yaxis):
        axis.set_major_formatter("{x:,g}")
        axis.set_minor_formatter("")
    axes.set_xlim(1 / 32, widest)
    tidy(
        axes,
        "Roofline: DRAM limits the slope, arithmetic the flat",
        "FLOP for each byte that the kernel asks for. Where a cache answers, a point can lie above the slope",
    )
    axes.legend(loc="lower right", frameon=False)
    return figure


def ratios_to_peers(series: Series) -> dict[str, list[float]]:
    """Each kernel's speed at each of its shapes, against the fastest library there, or else a copy."""
    contests: dict[tuple[str, str, str, str], list[Record]] = {}
    for record in series.records:
        shape = record.text("task"), record.text("data"), record.text("shape") or size_text(record), record.text("nk")
        contests.setdefault(shape, []).append(record)
    ratios: dict[str, list[float]] = {}
    for (task, data, _, _), (ours, *others) in contests.items():
        peers = [other for other in others if other.text("kernel") != "cudaMemcpy"] or others
        if not peers:
            continue
        libraries = dict.fromkeys(library_of(peer) for peer in peers)
        name = ours.text("kernel").replace(LAYOUT_PREFIX, "sumMatrix") + (
            f", {data} bytes" if task == "histogram" else ""
        )
        fastest = max(figure_of(peer, "gbps") for peer in peers)
        ratios.setdefault(f"{name} / {' or '.join(libraries)}", []).append(figure_of(ours, "gbps") / fastest)
    return ratios


def library_of(peer: Record) -> str:
    name = peer.text("kernel")
    libraries = {"cublas": "cuBLAS", "cub::": "CUB", "cusparse": "cuSPARSE"}
    return next((library for start, library in libraries.items() if name.startswith(start)), name)


def draw_peers(all_series: list[Series]) -> Figure:
    all_ratios = [ratios_to_peers(series) for series in all_series]
    names = list(dict.fromkeys(name for ratios in all_ratios for name in ratios))
    figure = Figure(figsize=(9, 1.5 + 0.2 * len(names) * (len(all_series) + 0.3)), layout="constrained")
    axes, height = figure.subplots(), 0.8 / len(all_series)
    keys: list[Artist] = []
    for index, (series, ratios) in enumerate(zip(all_series, all_ratios)):
        keys.append(Patch(color=colour(index), label=series.label))
        for name, own in ratios.items():
            place, low, high = names.index(name) - 0.4 + height * (index + 0.5), min(own), max(own)
            axes.barh(place, high - low, 0.8 * height, left=low, color=colour(index), alpha=0.35)
            axes.plot(own, [place] * len(own), "o", color=colour(index), markersize=5)
            # The figures stand in a column of their own, to the right of the chart.
            axes.annotate(
                f"{low:.2f} to {high:.2f}", (1.01, place), xycoords=axes.get_yaxis_transform(), va="center", size=10
            )
    axes.axvline(1, color="black", linewidth=1, zorder=0.9)
    axes.set_yticks(range(len(names)), names)
    axes.set_ylim(len(names) - 0.5, -0.5)
    axes.use_sticky_edges = False
    axes.set_xlim(left=0)
    tidy(axes, "The course's kernels against the libraries", "Speed, where the library's is 1. A dot is one shape")
    figure.legend(handles=keys, loc="outside lower center", ncols=2, frameon=False)
    return figure


@dataclass(frozen=True)
class Chart:
    draw: Callable[[list[Series]], Figure]
    takes: Callable[[Record], bool]
    needs: tuple[str, ...]  # figures that a record must have
    source: str


CHARTS = {
    "ranking": Chart(
        draw_ranking,
        lambda r: r.text("kernel").startswith(LAYOUT_PREFIX) and bool(r.text("block")),
        ("gbps",),
        "compareLayouts",
    ),
    "heatmap": Chart(draw_heatmap, lambda r: r.text("kernel") == LAYOUT_PREFIX + "2D", ("gbps",), "compareLayouts"),
    "breakdown": Chart(
        draw_breakdown, lambda r: bool(r.text("method")), ("total_ms",), "transferTime or sumArraysPipelined"
    ),
    "roofline": Chart(
        draw_roofline,
        lambda r: r.text("program").startswith(("peakPerformance", "matmul")),
        ("peak_gflops", "peak_gbps"),
        "peakPerformance or matmul",
    ),
    "peers": Chart(
        draw_peers, lambda r: r.text("program") in ("comparePeers", "besidePytorch"), ("gbps",), "comparePeers"
    ),
}
