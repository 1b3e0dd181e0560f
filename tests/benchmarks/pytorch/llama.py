"""The model of lesson 16 in PyTorch, in bfloat16 and with random weights, replayed as a graph."""

from __future__ import annotations

import statistics
from collections.abc import Callable
from typing import NamedTuple

import torch
from torch import Tensor
from torch._inductor import config
from torch.nn.functional import linear, rms_norm, scaled_dot_product_attention, silu

CONTEXT, TOKENS, ROUNDS = 256, 8, 5  # as in generate


class Shape(NamedTuple):
    layers: int
    width: int
    heads: int
    kv_heads: int
    head_dim: int
    hidden: int
    vocabulary: int


SHAPES = {
    "135M": Shape(30, 576, 9, 3, 64, 1536, 49152),
    "1B": Shape(16, 2048, 32, 8, 64, 8192, 128256),
    "8B": Shape(32, 4096, 32, 8, 128, 14336, 128256),
}


def matrix(*sizes: int) -> Tensor:
    return torch.randn(*sizes, dtype=torch.bfloat16, device="cuda").mul_(sizes[-1] ** -0.5)


def new_layer(s: Shape) -> list[Tensor]:
    gains = [matrix(s.width) + 1 for _ in range(2)]
    attention = [matrix((s.heads + 2 * s.kv_heads) * s.head_dim, s.width), matrix(s.width, s.heads * s.head_dim)]
    caches = [matrix(1, s.kv_heads, CONTEXT + TOKENS, s.head_dim) for _ in range(2)]
    return [*gains, *attention, matrix(2 * s.hidden, s.width), matrix(s.width, s.hidden), *caches]


def attend_by_sums(queries: Tensor, keys: Tensor, values: Tensor, mask: Tensor) -> Tensor:
    """The compiler makes quicker kernels of this than the library has for one token."""
    scores = (queries.unsqueeze(3) * keys.unsqueeze(2)).sum(-1) * keys.shape[-1] ** -0.5 + mask
    return (scores.softmax(-1).unsqueeze(4) * values.unsqueeze(2)).sum(3)


def run_layer(x: Tensor, layer: list[Tensor], position: Tensor, cos: Tensor, sin: Tensor, mask: Tensor) -> Tensor:
    attention_gain, forward_gain, qkv, out, gate_up, down, keys, values = layer
    _, kv_heads, _, head_dim = keys.shape
    heads = linear(rms_norm(x, x.shape[1:], attention_gain, 1e-5), qkv).view(1, -1, 1, head_dim)
    a, b = heads[:, :-kv_heads].chunk(2, -1)
    turned = torch.cat([a * cos - b * sin, a * sin + b * cos], -1)
    keys[:, :, position] = turned[:, -kv_heads:]
    values[:, :, position] = heads[:, -kv_heads:]
    queries = turned[:, :-kv_heads].reshape(1, kv_heads, -1, head_dim)  # a group's heads pass for tokens
    attend = attend_by_sums if torch.compiler.is_compiling() else scaled_dot_product_attention
    x = x + linear(attend(queries, keys, values, mask).reshape(1, -1), out)
    gate, up = linear(rms_norm(x, x.shape[1:], forward_gain, 1e-5), gate_up).chunk(2, -1)
    return x + linear(silu(gate) * up, down)


def choose(x: Tensor, gain: Tensor, head: Tensor) -> Tensor:
    return linear(rms_norm(x, x.shape[1:], gain, 1e-5), head).argmax(-1)


def replayed_ms(run_token: Callable[[], None], position: Tensor) -> float:
    position.fill_(CONTEXT)
    run_token()  # this compiles
    graph, times = torch.cuda.CUDAGraph(), []
    with torch.cuda.graph(graph):
        run_token()
    for _ in range(ROUNDS):
        start, stop = torch.cuda.Event(enable_timing=True), torch.cuda.Event(enable_timing=True)
        position.fill_(CONTEXT - 1)
        graph.replay()  # it hides the host's delay
        start.record()
        for _ in range(TOKENS):
            graph.replay()
        stop.record()
        stop.synchronize()
        times.append(float(start.elapsed_time(stop)) / TOKENS)
    return statistics.median(times)


def token_ms(s: Shape) -> dict[str, float]:
    """For each way to run it. A layer is compiled once, and serves for all."""
    layers = [new_layer(s) for _ in range(s.layers)]
    embedding, head, gain = matrix(s.vocabulary, s.width), matrix(s.vocabulary, s.width), matrix(s.width) + 1
    token, position = (torch.ones(1, dtype=torch.int64, device="cuda") for _ in range(2))
    places = torch.arange(CONTEXT + TOKENS, device="cuda")
    angles = places[:, None] * 10000 ** (torch.arange(s.head_dim // 2, device="cuda") * -2 / s.head_dim)
    cosines, sines = angles.cos().bfloat16(), angles.sin().bfloat16()

    def timed(layer_function: Callable[..., Tensor], last_function: Callable[..., Tensor]) -> float:
        def run_token() -> None:
            x, cos, sin = embedding[token], cosines[position], sines[position]
            mask = torch.where(places <= position, 0, -torch.inf).bfloat16().view(1, 1, 1, -1)
            for layer in layers:
                x = layer_function(x, layer, position, cos, sin, mask)
            token.copy_(last_function(x, gain, head))
            position.add_(1)

        return replayed_ms(run_token, position)

    plain = timed(run_layer, choose)
    config.coordinate_descent_tuning = True  # it also turns the products into reductions of its own
    return {"plain": plain, "compiled": timed(*(torch.compile(f, dynamic=False) for f in (run_layer, choose)))}
