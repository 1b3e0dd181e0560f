"""A model in the engine, which continues a list of tokens."""

from __future__ import annotations

import os
import time
from collections.abc import Callable
from dataclasses import astuple, dataclass, field

import numpy

from ..files import BadInput
from ..loading import Module
from .config import Config


class TooLarge(Exception):
    """Its text is for the user, and the exit code is 3."""


def make_room(engine: Module, config: Config, name: str) -> None:
    shortage = engine.openModel(*astuple(config))
    if shortage:
        cure = "A shorter --context needs less"
        cure += ", and CUDA_EMULATOR_MEMORY gives the emulator more" if engine.backend == "cpu" else ""
        raise TooLarge(f"{name} is too large: {shortage}. {cure}")


@dataclass
class Answer:
    prompt_tokens: int = 0  # that were not in the cache
    prompt_seconds: float = 0  # up to the first token of the answer
    seconds: float = 0  # for the tokens after that
    passes: int = 0  # that those took
    ids: list[int] = field(default_factory=list)
    stop: str = "interrupt"  # or end, tokens or context


class Model:
    def __init__(self, engine: Module, config: Config, ends: list[int]) -> None:
        self.engine, self.context, self.ends = engine, config.context, ends
        self.cached: list[int] = []  # the tokens whose keys and values the device has
        self.is_interrupted = False

    def take(self, token: int) -> int:
        chosen = int(self.engine.tokenAfter(token, len(self.cached)))
        self.cached.append(token)
        return chosen

    def continue_from(self, prompt: list[int], limit: int | None, show: Callable[[list[int]], None]) -> Answer:
        """Only what follows the part that the cache shares with the prompt is read."""
        if len(prompt) > self.context:
            raise BadInput(f"the prompt has {len(prompt)} tokens, and the context has room for {self.context}")
        began, known = time.perf_counter(), len(os.path.commonprefix([self.cached, prompt[:-1]]))
        answer = Answer(len(prompt) - known)
        self.cached = prompt[: self.engine.readInOnePass(numpy.array(prompt, numpy.int32), known, len(prompt) - 1)]
        while len(self.cached) < len(prompt) and not self.is_interrupted:
            token = self.take(prompt[len(self.cached)])
        answer.prompt_seconds = time.perf_counter() - began
        while not self.is_interrupted:
            if token not in self.ends:
                answer.ids.append(token)
                show(answer.ids)
            is_full = len(self.cached) == self.context
            if token in self.ends or len(answer.ids) == limit or is_full:
                answer.stop = "end" if token in self.ends else "tokens" if len(answer.ids) == limit else "context"
                break
            began = time.perf_counter()
            token = self.take(token)
            answer.seconds += time.perf_counter() - began
            answer.passes += 1
        return answer
