"""Times the softmax, the attention and the language model of lessons 14 to 16 beside PyTorch's.

It needs Linux, nvcc, a GPU of compute capability 8.0 or later, and a PyTorch that was built for CUDA. The first two
are timed with a cold cache, after their results have been compared with PyTorch's.
"""

from __future__ import annotations

import argparse
import itertools
import json
import statistics
import subprocess
import sys
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path

import llama
import torch
from torch.nn.attention import SDPBackend, sdpa_kernel
from torch.nn.functional import scaled_dot_product_attention

import cuda_primer
from cuda_primer.loading import Module
from cuda_primer.loading.building import primer

HERE = Path(__file__).resolve().parent
ROUNDS, CLEARING_BYTES = 15, 1 << 29
NUMBERS = 1 << 25  # heads x tokens x width
SOFTMAX_SHAPES = [
    (1 << 21, 32),
    (1 << 19, 128),
    (1 << 17, 512),
    (65536, 1021),
    (16384, 4096),
    (4096, 16384),
    (4096, 20000),
]
SOFTMAX_SHAPES += [(2048, 32000), (1024, 50257), (64, 128256), (512, 128256)]


def medians(*contenders: Callable[[], object]) -> list[float]:
    """In ms. They take turns, so a GPU that slows down does so for all. The clearing also hides the host's delay."""
    scratch = torch.empty(CLEARING_BYTES, dtype=torch.uint8, device="cuda")
    times: list[list[float]] = [[] for _ in contenders]
    for _ in range(ROUNDS):
        for own, work in zip(times, contenders):
            start, stop = torch.cuda.Event(enable_timing=True), torch.cuda.Event(enable_timing=True)
            scratch.zero_()
            start.record()
            work()
            stop.record()
            stop.synchronize()
            own.append(start.elapsed_time(stop))
    return [statistics.median(own) for own in times]


@dataclass
class Contest:
    """One kernel against its peer, at several shapes. The records are like those of comparePeers."""

    kernel: str
    peer: str
    as_json: bool
    ratios: list[float] = field(default_factory=list)

    def add(self, shape: str, size: float, our_ms: float, their_ms: float, **more: float) -> None:
        """`size` is the bytes that must move."""
        self.ratios.append(their_ms / our_ms)
        if not self.as_json:
            print(f"{shape:34} {our_ms:8.4f} ms, PyTorch's {their_ms:8.4f} ms, {self.ratios[-1]:.3f}x", flush=True)
            return
        record: dict[str, object] = {
            "program": "besidePytorch",
            "backend": "gpu",
            "device": torch.cuda.get_device_name(),
        }
        record |= {"verified": True, "format": 1, "task": self.kernel, "shape": shape, "torch": torch.__version__}
        for kernel, ms in (self.kernel, our_ms), (self.peer, their_ms):
            print(
                json.dumps({**record, "kernel": kernel, "kernel_ms": ms, "gbps": size / ms / 1e6, **more}), flush=True
            )

    def sum_up(self) -> None:
        mean, worst = statistics.geometric_mean(self.ratios), min(self.ratios)
        if not self.as_json:
            print(f"{self.kernel} against {self.peer}: the geometric mean is {mean:.3f}x, and the worst {worst:.3f}x\n")


def compare_softmax(as_json: bool) -> None:
    kernels = cuda_primer.load(HERE.parents[2] / "ch12_attention/python/launch.cu", backend="gpu")
    contest = Contest("softmaxTuned", "torch.softmax", as_json)
    for ny, nx in SOFTMAX_SHAPES:
        scores = 4 * torch.randn(ny, nx, device="cuda")
        out = torch.full_like(scores, torch.nan)
        scratch = torch.empty(kernels.scratchBytes(nx, ny), dtype=torch.uint8, device="cuda")
        ours = partial(kernels.softmax, scores, out, nx, ny, scratch, torch.cuda.current_stream())
        theirs = partial(torch.softmax, scores, -1)
        ours()
        torch.testing.assert_close(out, theirs(), atol=1e-37, rtol=5e-5)
        our_ms, their_ms = medians(ours, theirs)
        contest.add(f"{ny} rows of {nx}", 8 * nx * ny, our_ms, their_ms)
    contest.sum_up()


def compare_attention(as_json: bool) -> None:
    kernels = cuda_primer.load(HERE / "attention.cu", backend="gpu")
    compare_one(kernels, Contest("attentionTensor", "FlashAttention-2", as_json), False)
    if torch.cuda.get_device_capability() == (9, 0):
        compare_one(kernels, Contest("attentionHopper", "cuDNN", as_json), True)


def compare_one(kernels: Module, contest: Contest, on_hopper: bool) -> None:
    backend = SDPBackend.CUDNN_ATTENTION if on_hopper else SDPBackend.FLASH_ATTENTION
    for width, causal, tokens in itertools.product((64, 128), (False, True), (1024, 4096, 16384)):
        heads = NUMBERS // (tokens * width)
        q, k, v = (torch.randn(1, heads, tokens, width, dtype=torch.bfloat16, device="cuda") for _ in range(3))
        out = torch.full_like(q, torch.nan)
        sizes = heads, heads, tokens, width, int(causal)
        ours = partial(kernels.attend, int(on_hopper), q, k, v, out, *sizes, torch.cuda.current_stream())
        theirs = partial(scaled_dot_product_attention, q, k, v, is_causal=causal)
        with sdpa_kernel(backend):
            ours()
            torch.testing.assert_close(out, theirs(), atol=8e-3, rtol=2e-2)
            our_ms, their_ms = medians(ours, theirs)
        shape = f"width {width}, {tokens} tokens{', causal' if causal else ''}"
        contest.add(shape, 8 * NUMBERS, our_ms, their_ms, flop=4 * NUMBERS * tokens / (2 if causal else 1))
    contest.sum_up()


def compare_model(as_json: bool) -> None:
    """Each side's quickest way, in bfloat16. The lab has verified ours."""
    contest = Contest("generate", "PyTorch", as_json)
    for name, shape in llama.SHAPES.items():
        command = [str(primer()), "run", "--gpu", "generate", "--json", "--shape", name]
        lines = subprocess.run(command, check=True, stdout=subprocess.PIPE, text=True).stdout.splitlines()
        steps = {record["kernel"]: record for record in map(json.loads, lines)}
        ours = min((steps[step] for step in ("graph", "dependent") if step in steps), key=lambda step: step["token_ms"])
        theirs = llama.token_ms(shape)
        torch.cuda.empty_cache()
        more = {f"{way}_ms": ms for way, ms in theirs.items()}
        more |= {f"{step}_ms": steps[step]["token_ms"] for step in ("prompt", "bytes") if step in steps}
        contest.add(name, ours["gbps"] * ours["token_ms"] * 1e6, ours["token_ms"], min(theirs.values()), **more)
    contest.sum_up()


def main() -> int:
    parts = {"softmax": compare_softmax, "attention": compare_attention, "model": compare_model}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--only", choices=parts)
    parser.add_argument("--json", action="store_true", help="two records for each shape")
    options = parser.parse_args()
    if not torch.cuda.is_available() or torch.cuda.get_device_capability() < (8, 0):
        print("beside_pytorch.py: PyTorch finds no GPU of compute capability 8.0 or later", file=sys.stderr)
        return 77
    if not options.json:
        print(f"PyTorch {torch.__version__} on {torch.cuda.get_device_name()}\n")
    for name in [options.only] if options.only else parts:
        parts[name](options.json)
    return 0


if __name__ == "__main__":
    sys.exit(main())
