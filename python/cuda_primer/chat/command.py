"""primer chat. cli/help/chat.txt describes the options."""

from __future__ import annotations

import argparse
import math
import os
import secrets
import signal
import sys
import tempfile
from collections.abc import Callable
from pathlib import Path
from typing import NoReturn

from ..files import BadInput, write_whole
from ..loading import BuildError, CudaError, Module, load

try:
    from . import mine
    from .config import angles, read_config
    from .folder import Folder
    from .model import Model, TooLarge, make_room
    from .talk import Talk, note
    from .weights import upload
    from .words import Words
except ImportError as missing:
    print(f"primer chat: error: {missing}. It needs the packages that cuda-primer[chat] brings", file=sys.stderr)
    sys.exit(2)

USUAL_MODEL = "HuggingFaceTB/SmolLM2-135M-Instruct"
STEPS = ["", "plain", "wide", "fused", "graph", "dependent", "prompt", "bytes"]


class Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        raise BadInput(f"{message}; see --help")


def within(kind: type[float], least: float, most: float) -> Callable[[str], float]:
    def convert(text: str) -> float:
        try:
            value = kind(text)
        except ValueError:
            value = math.nan
        if not least <= value <= most:
            raise argparse.ArgumentTypeError(f"'{text}': expected a number from {least} to {most}")
        return value

    return convert


def read_options() -> argparse.Namespace:
    parser = Parser(add_help=False, allow_abbrev=False)
    parser.add_argument("--lesson", type=Path)
    parser.add_argument("--model", default=USUAL_MODEL)
    parser.add_argument("--prompt", type=lambda text: os.fsencode(text).decode(errors="replace"))
    parser.add_argument("--tokens", type=within(int, 1, 1 << 30))
    parser.add_argument("--context", type=within(int, 2, 1 << 20))
    parser.add_argument("--temperature", type=within(float, 0, 100))
    parser.add_argument("--top-p", type=within(float, 0.001, 1), default=0.9)
    parser.add_argument("--seed", type=within(int, 0, (1 << 64) - 1), default=secrets.randbits(64))
    parser.add_argument("--dir")
    parser.add_argument("--lab", type=Path)
    for flag in "--raw", "--json":
        parser.add_argument(flag, action="store_true")
    kernels, where = parser.add_mutually_exclusive_group(), parser.add_mutually_exclusive_group()
    kernels.add_argument("--mine", action="store_true")
    kernels.add_argument("--step", type=within(int, 1, len(STEPS) - 1), default=0)
    for backend in "cpu", "gpu":
        where.add_argument(f"--{backend}", dest="backend", action="store_const", const=backend)
    options = parser.parse_args()
    if (options.dir or options.lab) and not options.mine:
        parser.error("--dir and --lab go with --mine")
    if options.temperature is None:
        options.temperature = 0 if options.raw else 0.6
    return options


def students_source(options: argparse.Namespace, program: str) -> str:
    switches = [*(["--dir", options.dir] if options.dir else []), *(["--gpu"] if options.backend == "gpu" else [])]
    return mine.source(mine.passing(switches), program)


def build(options: argparse.Namespace) -> Module:
    if not options.mine:
        return load(options.lesson / "chat/calls.cu", backend=options.backend)
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "mine.cu").write_text(students_source(options, "chat/calls.cu"), "utf-8")
        return load(Path(folder, "mine.cu"), backend=options.backend)


def write_lab(options: argparse.Namespace) -> int:
    if options.lab.exists():
        raise BadInput(f"--lab '{options.lab}' exists already, and is left as it is. Choose another name")
    write_whole(options.lab, students_source(options, "generate.cu"))
    print(f"Wrote {options.lab}. Your kernels are its steps 8 and 9.")
    return 0


def open_model(options: argparse.Namespace) -> tuple[Model, Words]:
    """All that could refuse the model comes before its weights are fetched."""
    folder = Folder(options.model)
    settings = folder.settings("config.json", required=True)
    config = read_config(settings, options.context)
    if options.mine:
        mine.require_sizes(config)
    engine = build(options)
    make_room(engine, config, options.model)
    words = Words(folder, settings, config.vocabulary)
    if not options.raw:
        words.render([{"role": "user", "content": "Hello"}])
    obstacle = engine.obstacleTo(options.step)
    if obstacle:
        raise BadInput(f"--step {options.step}: {obstacle}")
    upload(engine, folder.weight_files(), config)
    engine.setAngles(angles(settings, config))
    engine.start(options.step, options.temperature, options.top_p, options.seed)
    step = options.step or engine.quickestStep()
    where = "the GPU" if engine.backend == "gpu" else "the CPU emulator"
    note(f"{options.model} on {where}" + ("" if options.mine else f", with step {step}, {STEPS[step]}"))
    return Model(engine, config, words.ends), words


def main() -> int:
    try:
        options = read_options()
        if options.lab:
            return write_lab(options)
        talk = Talk(*open_model(options), options)
        if options.prompt is None:
            return talk.converse()
        return 128 + signal.SIGINT if talk.answer(options.prompt).stop == "interrupt" else 0
    except BrokenPipeError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 128 + signal.SIGPIPE
    except (BadInput, BuildError, OSError, TooLarge, CudaError) as error:
        note(f"primer chat: error: {error}")
        return 3 if isinstance(error, (TooLarge, CudaError)) else 2
    except KeyboardInterrupt:
        note("")
        return 128 + signal.SIGINT
