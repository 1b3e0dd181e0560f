"""A model's shape, from its config.json. What the engine cannot run is refused by name."""

from __future__ import annotations

import json
import math
from dataclasses import dataclass
from typing import Any

import numpy
from numpy.typing import NDArray

from ..files import BadInput

USUAL_CONTEXT = 2048
# The only value that the engine has for each, which a missing key stands for.
REQUIRED = {
    "architectures": ["LlamaForCausalLM"],
    "hidden_act": "silu",
    "attention_bias": False,
    "mlp_bias": False,
    "rope_interleaved": False,
    "partial_rotary_factor": 1,
    "quantization_config": None,
}


def number(settings: dict[str, Any], key: str, default: float | None = None, most: float = 1e12) -> float:
    value = default if settings.get(key) is None else settings[key]
    if not isinstance(value, (int, float)) or isinstance(value, bool) or not 0 < value <= most:
        raise BadInput(f"config.json: {key} should be above 0 and at most {most:.0f}, and is {json.dumps(value)}")
    return value


def count(settings: dict[str, Any], key: str, default: int | None = None, most: int = 1 << 24) -> int:
    value = number(settings, key, default, most)
    if value != int(value):
        raise BadInput(f"config.json: {key} should be a whole number, and is {value}")
    return int(value)


def yarn(rope: dict[str, Any], speeds: NDArray[Any], theta: float, trained: float) -> tuple[NDArray[Any], float]:
    if rope.keys() & {"mscale", "mscale_all_dim"} or rope.get("truncate") is False:
        raise BadInput("config.json: the engine lacks yarn with mscale, or without truncate")
    factor, pairs = number(rope, "factor"), len(speeds)
    # The pairs that turn so many times within the context that the model was trained on.
    fast, slow = (
        pairs * math.log(trained / (2 * math.pi * number(rope, key, turns))) / math.log(theta)
        for key, turns in (("beta_fast", 32), ("beta_slow", 1))
    )
    first, last = max(math.floor(fast), 0), min(math.ceil(slow), 2 * pairs - 1)
    slowed = numpy.clip((numpy.arange(pairs) - first) / ((last - first) or 0.001), 0, 1)
    length = number(rope, "attention_factor", 1 + 0.1 * math.log(max(factor, 1)))
    return speeds * (1 - slowed + slowed / factor), length


def rotation(settings: dict[str, Any], head_dim: int, longest: int) -> tuple[NDArray[Any], float]:
    """The angle by which each pair turns from one position to the next, and the length that it gives the pair."""
    rope = settings.get("rope_scaling") or settings.get("rope_parameters") or {}
    if not isinstance(rope, dict) or rope.get("partial_rotary_factor", 1) != 1:
        raise BadInput(f"config.json: the engine lacks these rotary positions: {json.dumps(rope)}")
    theta = number(rope, "rope_theta", number(settings, "rope_theta", 10000))
    speeds = theta ** (-numpy.arange(0, head_dim, 2) / head_dim)
    kind, trained = rope.get("rope_type", rope.get("type", "default")), "original_max_position_embeddings"
    if kind in ("default", "dynamic"):  # the second differs only past the longest context
        return speeds, 1
    if kind == "linear":
        return speeds / number(rope, "factor"), 1
    if kind == "llama3":
        low, high = number(rope, "low_freq_factor"), number(rope, "high_freq_factor")
        kept = numpy.clip((number(rope, trained) * speeds / (2 * math.pi) - low) / ((high - low) or 1e-9), 0, 1)
        return speeds * (kept + (1 - kept) / number(rope, "factor")), 1
    if kind == "yarn" and theta > 1:
        return yarn(rope, speeds, theta, number(rope, trained, longest))
    raise BadInput(f"config.json: rope_type is {json.dumps(kind)}. The engine has linear, dynamic, llama3 and yarn")


@dataclass
class Config:
    """As in ch14_language_model/model.h."""

    layers: int
    width: int
    heads: int
    kv_heads: int
    head_dim: int
    hidden: int
    vocabulary: int
    context: int
    epsilon: float
    is_tied: bool


def read_config(settings: dict[str, Any], context: int | None) -> Config:
    if settings.get("model_type") != "llama":
        kind = json.dumps(settings.get("model_type"))
        raise BadInput(f'config.json: model_type is {kind}, and the engine runs only "llama"')
    for key, only in REQUIRED.items():
        if settings.get(key) not in (None, only):
            raise BadInput(
                f"config.json: {key} is {json.dumps(settings[key])}, and the engine needs {json.dumps(only)}"
            )
    width, heads = count(settings, "hidden_size", most=1 << 16), count(settings, "num_attention_heads", most=1024)
    kv_heads = count(settings, "num_key_value_heads", heads)
    head_dim = count(settings, "head_dim", width // heads, 1024)
    if heads % kv_heads or head_dim % 2:
        raise BadInput("config.json: num_key_value_heads must divide num_attention_heads, and head_dim must be even")
    longest = count(settings, "max_position_embeddings", USUAL_CONTEXT)
    if context and context > longest:
        raise BadInput(f"--context {context}: this model's limit is {longest}")
    rotation(settings, head_dim, longest)
    return Config(
        count(settings, "num_hidden_layers", most=1024),
        width,
        heads,
        kv_heads,
        head_dim,
        count(settings, "intermediate_size"),
        count(settings, "vocab_size"),
        context or min(longest, USUAL_CONTEXT),
        number(settings, "rms_norm_eps", 1e-6),
        bool(settings.get("tie_word_embeddings")),
    )


def angles(settings: dict[str, Any], config: Config) -> NDArray[numpy.float32]:
    """[context][head_dim / 2], each a cosine and a sine."""
    speeds, length = rotation(settings, config.head_dim, count(settings, "max_position_embeddings", USUAL_CONTEXT))
    turns = numpy.outer(numpy.arange(config.context), speeds)
    return numpy.array(length * numpy.stack([numpy.cos(turns), numpy.sin(turns)], -1), numpy.float32)
