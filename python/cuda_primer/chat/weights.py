"""Brings the weights from their safetensors files into the engine's matrices, as bfloat16."""

from __future__ import annotations

from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

import ml_dtypes  # with it, NumPy and safetensors know bfloat16
import numpy
from safetensors import SafetensorError, safe_open

from ..files import BadInput
from ..loading import Module
from .config import Config

PIECE_NUMBERS = 1 << 21  # that go to the device at a time


class Place(NamedTuple):
    """Where a tensor goes. The matrices' numbers are those of ch14_language_model/memory.h."""

    name: str
    shape: list[int]
    matrix: int
    first_row: int = 0
    row_step: int = 1


def places(c: Config) -> Iterator[Place]:
    queries, keys = c.heads * c.head_dim, c.kv_heads * c.head_dim
    for number in range(c.layers):
        layer, first = f"model.layers.{number}", 6 * number
        yield Place(f"{layer}.input_layernorm", [c.width], first)
        yield Place(f"{layer}.post_attention_layernorm", [c.width], first + 1)
        yield Place(f"{layer}.self_attn.q_proj", [queries, c.width], first + 2)
        yield Place(f"{layer}.self_attn.k_proj", [keys, c.width], first + 2, queries)
        yield Place(f"{layer}.self_attn.v_proj", [keys, c.width], first + 2, queries + keys)
        yield Place(f"{layer}.self_attn.o_proj", [c.width, queries], first + 3)
        yield Place(f"{layer}.mlp.gate_proj", [c.hidden, c.width], first + 4, 0, 2)
        yield Place(f"{layer}.mlp.up_proj", [c.hidden, c.width], first + 4, 1, 2)
        yield Place(f"{layer}.mlp.down_proj", [c.width, c.hidden], first + 5)
    yield Place("model.norm", [c.width], 6 * c.layers)
    yield Place("model.embed_tokens", [c.vocabulary, c.width], 6 * c.layers + 2)
    if not c.is_tied:
        yield Place("lm_head", [c.vocabulary, c.width], 6 * c.layers + 1)


def find_tensors(files: list[Path], config: Config) -> dict[str, Path]:
    """The file of each. It makes sure that they are just those that the config describes."""
    wanted = {f"{place.name}.weight": place.shape for place in places(config)}
    found = {}
    for path in files:
        try:
            with safe_open(path, "numpy") as file:
                names = file.keys()
                tensors = {name: (file.get_slice(name).get_shape(), file.get_slice(name).get_dtype()) for name in names}
        except SafetensorError as error:
            raise BadInput(f"{path} is cut off or damaged ({error}). Delete it, and fetch it again") from None
        for name, (shape, dtype) in tensors.items():
            if name not in wanted and name != "lm_head.weight" and not name.endswith("rotary_emb.inv_freq"):
                raise BadInput(f"{path.name} has {name!r}, which is no part of the model that config.json describes")
            if name in wanted and shape != wanted[name]:
                raise BadInput(f"{path.name}: {name} is {shape}, and config.json makes it {wanted[name]}")
            if name in wanted and dtype not in ("BF16", "F16", "F32"):
                raise BadInput(f"{path.name}: {name} is {dtype}, and the engine takes BF16, F16 and F32")
            found[name] = path
    for name in wanted:
        if name not in found:
            raise BadInput(f"the model's files lack {name}")
    return found


def upload(engine: Module, files: list[Path], config: Config) -> None:
    file_of = find_tensors(files, config)
    for place in places(config):
        name, rows, cols = f"{place.name}.weight", *[1, *place.shape][-2:]
        at_once = max(PIECE_NUMBERS // cols, 1)
        for first in range(0, rows, at_once):
            with safe_open(file_of[name], "numpy") as file:  # an open file would keep all that was read of it
                tensor = file.get_slice(name)
                piece = tensor[first : min(first + at_once, rows)] if len(place.shape) == 2 else tensor[:]
            bits = piece.astype(ml_dtypes.bfloat16, copy=False).view(numpy.uint16)
            if (bits & 0x7F80 == 0x7F80).any():
                raise BadInput(f"{file_of[name].name} is damaged: {name} holds an infinity or a NaN")
            engine.setRows(
                place.matrix, place.first_row + first * place.row_step, place.row_step, bits.size // cols, bits
            )
