"""Small Llama-shaped models as the hub keeps them, and a forward pass that shares nothing with the engine."""

import json
import math

import ml_dtypes
import numpy
from safetensors.numpy import load_file, save_file

CONFIG = {"model_type": "llama", "architectures": ["LlamaForCausalLM"], "vocab_size": 259, "eos_token_id": 257}
CONFIG |= {"num_hidden_layers": 2, "hidden_size": 48, "intermediate_size": 80, "rms_norm_eps": 1e-5}
CONFIG |= {"num_attention_heads": 4, "num_key_value_heads": 2, "head_dim": 64, "max_position_embeddings": 400}
TEMPLATE = "{% for m in messages %}<s>{{ m.role[0] }}{{ m.content }}{{ eos_token }}{% endfor %}<s>a"


def byte_tokenizer():
    """Token b is the byte b."""
    shown = [*range(33, 127), *range(161, 173), *range(174, 256)]
    letters = dict(zip(shown, shown)) | {b: 256 + i for i, b in enumerate(sorted({*range(256)} - {*shown}))}
    flags = dict.fromkeys(["single_word", "lstrip", "rstrip", "normalized"], False)
    stage = {"type": "ByteLevel", "add_prefix_space": False, "trim_offsets": True, "use_regex": True}
    return {
        "version": "1.0",
        "added_tokens": [
            {"id": 256 + i, "content": c, "special": True, **flags} for i, c in enumerate(["<s>", "</s>"])
        ],
        "pre_tokenizer": stage,
        "decoder": stage,
        "model": {"type": "BPE", "vocab": {chr(letter): b for b, letter in letters.items()}, "merges": []},
    }


def write_model(folder, dtype=ml_dtypes.bfloat16, files=1, **changes):
    config, random = {**CONFIG, **changes}, numpy.random.default_rng(1)
    width, hidden, words = config["hidden_size"], config["intermediate_size"], config["vocab_size"]
    queries, keys = (config[f"num_{kind}_heads"] * config["head_dim"] for kind in ("attention", "key_value"))
    shapes = {"model.embed_tokens": (words, width), "model.norm": (width,)}
    shapes |= {} if config.get("tie_word_embeddings") else {"lm_head": (words, width)}
    layer = {"input_layernorm": (width,), "post_attention_layernorm": (width,), "mlp.down_proj": (width, hidden)}
    layer |= {"mlp.gate_proj": (hidden, width), "mlp.up_proj": (hidden, width), "self_attn.o_proj": (width, queries)}
    layer |= {f"self_attn.{name}_proj": (rows, width) for name, rows in zip("qkv", (queries, keys, keys))}
    shapes |= {f"model.layers.{i}.{name}": s for i in range(config["num_hidden_layers"]) for name, s in layer.items()}
    tensors = {
        f"{name}.weight": (random.normal(size=s) * 1.5 / s[-1] ** 0.5 + (len(s) == 1)).astype(dtype)
        for name, s in shapes.items()
    }
    folder.mkdir(parents=True)
    place = {name: f"model{f'-{i % files}' * (files > 1)}.safetensors" for i, name in enumerate(tensors)}
    for file in {*place.values()}:
        save_file({name: tensor for name, tensor in tensors.items() if place[name] == file}, folder / file)
    texts = {"config": config, "tokenizer": byte_tokenizer()}
    texts |= {"tokenizer_config": {"chat_template": TEMPLATE, "eos_token": {"content": "</s>"}}}
    texts |= {"model.safetensors.index": {"weight_map": place}} if files > 1 else {}
    for name, content in texts.items():
        (folder / f"{name}.json").write_text(json.dumps(content))
    return folder


def speed_of(rope, size, pair):
    """Pair by pair, as the papers have it. Also gives the length of a turned pair."""
    speed, factor = rope["rope_theta"] ** (-2 * pair / size), rope.get("factor", 1)
    kind, trained = rope.get("rope_type", rope.get("type")), rope.get("original_max_position_embeddings")
    if kind == "llama3":
        turns, low, high = trained * speed / math.tau, rope["low_freq_factor"], rope["high_freq_factor"]
        kept = 1 if turns > high else 0 if turns < low else (turns - low) / (high - low)
        return kept * speed + (1 - kept) * speed / factor, 1
    if kind == "yarn":
        first, last = (size / 2 * math.log(trained / math.tau / turns, rope["rope_theta"]) for turns in (32, 1))
        first, last = max(math.floor(first), 0), min(math.ceil(last), size - 1)
        slowed = min(max((pair - first) / (last - first), 0), 1)
        return speed * (1 - slowed) + speed / factor * slowed, 1 + math.log(factor) / 10
    return speed / factor, 1


def logits_of(folder, ids):
    """After each of the tokens, all at once and with no cache."""
    config = json.loads((folder / "config.json").read_text())
    stored = {name: each for path in folder.glob("*.safetensors") for name, each in load_file(path).items()}
    heads = config["num_attention_heads"]
    size = config.get("head_dim", config["hidden_size"] // heads)
    rope = {"rope_theta": config.get("rope_theta", 10000)}
    rope |= config.get("rope_scaling") or config.get("rope_parameters") or {}
    speeds, lengths = numpy.array([speed_of(rope, size, pair) for pair in range(size // 2)]).T
    turns = lengths * numpy.exp(1j * numpy.outer(range(len(ids)), speeds))

    def weight(name):
        return stored[f"{name}.weight"].astype(ml_dtypes.bfloat16).astype(numpy.float32)

    def norm(x, name):
        return x / numpy.sqrt((x * x).mean(-1, keepdims=True) + config["rms_norm_eps"]) * weight(name)

    x = weight("model.embed_tokens")[ids].astype(float)
    for layer in (f"model.layers.{i}." for i in range(config["num_hidden_layers"])):
        h = norm(x, f"{layer}input_layernorm")
        q, k, v = (
            (h @ weight(f"{layer}self_attn.{n}_proj").T).reshape(len(ids), -1, size).swapaxes(0, 1) for n in "qkv"
        )
        q, k = ((each[..., : size // 2] + 1j * each[..., size // 2 :]) * turns for each in (q, k))
        k, v = (each.repeat(heads // len(each), 0) for each in (k, v))
        scores = (q @ k.conj().swapaxes(1, 2)).real / size**0.5
        weights = numpy.tril(numpy.exp(scores - scores.max(-1, keepdims=True)))
        mixed = (weights / weights.sum(-1, keepdims=True) @ v).swapaxes(0, 1).reshape(len(ids), -1)
        x = x + mixed @ weight(f"{layer}self_attn.o_proj").T
        h = norm(x, f"{layer}post_attention_layernorm")
        gate, up = (h @ weight(f"{layer}mlp.{name}_proj").T for name in ("gate", "up"))
        x = x + gate / (1 + numpy.exp(-gate)) * up @ weight(f"{layer}mlp.down_proj").T
    return norm(x, "model.norm") @ weight("model.embed_tokens" if config.get("tie_word_embeddings") else "lm_head").T
