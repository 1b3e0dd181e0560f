"""Times the softmax and the attention of lessons 14 and 15 beside PyTorch's, with a cold cache.

It needs Linux, nvcc, a GPU of compute capability 8.0 or later, and a PyTorch that was built for CUDA.
Each result is first compared with PyTorch's. Give `softmax` or `attention` to run only that part.
"""

from __future__ import annotations

import itertools
import statistics
import sys
from collections.abc import Callable
from functools import partial
from pathlib import Path

import torch
from torch.nn.attention import SDPBackend, sdpa_kernel
from torch.nn.functional import scaled_dot_product_attention

import cuda_primer

HERE = Path(__file__).resolve().parent
ROUNDS, CLEARING_BYTES = 15, 1 << 29
NUMBERS = 1 << 25  # heads x tokens x width
SOFTMAX_SHAPES = [(1 << 21, 32), (1 << 19, 128), (1 << 17, 512), (65536, 1021), (16384, 4096), (4096, 16384)]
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


def sum_up(title: str, ratios: list[float]) -> None:
    print(
        f"{title}: the geometric mean is {statistics.geometric_mean(ratios):.3f}x, and the worst {min(ratios):.3f}x\n"
    )


def compare_softmax() -> None:
    kernels = cuda_primer.load(HERE.parents[2] / "ch12_attention/python/launch.cu", backend="gpu")
    ratios = []
    for ny, nx in SOFTMAX_SHAPES:
        scores = 4 * torch.randn(ny, nx, device="cuda")
        out = torch.full_like(scores, torch.nan)
        scratch = torch.empty(kernels.scratchBytes(nx, ny), dtype=torch.uint8, device="cuda")
        ours = partial(kernels.softmax, scores, out, nx, ny, scratch, torch.cuda.current_stream())
        theirs = partial(torch.softmax, scores, -1)
        ours()
        torch.testing.assert_close(out, theirs(), atol=1e-37, rtol=5e-5)
        our_ms, their_ms = medians(ours, theirs)
        ratios.append(their_ms / our_ms)
        print(f"{ny:8} rows of {nx:6}: {our_ms:.4f} ms, PyTorch's {their_ms:.4f} ms, {ratios[-1]:.3f}x")
    sum_up("softmaxTuned against torch.softmax", ratios)


def compare_attention(on_hopper: bool) -> None:
    kernels = cuda_primer.load(HERE / "launch.cu", backend="gpu")
    backend = SDPBackend.CUDNN_ATTENTION if on_hopper else SDPBackend.FLASH_ATTENTION
    ratios = []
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
            times = medians(ours, theirs)
        ours_tflops, their_tflops = (4 * NUMBERS * tokens / (2 if causal else 1) / ms / 1e9 for ms in times)
        ratios.append(ours_tflops / their_tflops)
        shape = f"width {width:3}, {tokens:5} tokens, {'causal ' if causal else 'no mask'}"
        print(f"{shape}: {ours_tflops:.0f} TFLOP/s, PyTorch's {their_tflops:.0f}, {ratios[-1]:.3f}x")
    sum_up(f"{'attentionHopper' if on_hopper else 'attentionTensor'} against {backend.name}", ratios)


def main() -> int:
    parts = sys.argv[1:] or ["softmax", "attention"]
    if not set(parts) <= {"softmax", "attention"}:
        print(__doc__, file=sys.stderr)
        return 2
    if not torch.cuda.is_available() or torch.cuda.get_device_capability() < (8, 0):
        print("beside_pytorch.py: PyTorch finds no GPU of compute capability 8.0 or later", file=sys.stderr)
        return 77
    print(f"PyTorch {torch.__version__} on {torch.cuda.get_device_name()}\n")
    has_wgmma = torch.cuda.get_device_capability() == (9, 0)
    if "softmax" in parts:
        compare_softmax()
    if "attention" in parts:
        for on_hopper in (False, True) if has_wgmma else (False,):
            compare_attention(on_hopper)
    return 0


if __name__ == "__main__":
    sys.exit(main())
