"""One answer, or a conversation, as the user sees it."""

from __future__ import annotations

import argparse
import json
import re
import signal
import sys
from typing import Any

from ..files import BadInput
from .model import Answer, Model
from .words import Message, Words

CONTROLS = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f]")  # a terminal would obey them
LOOKED_BACK = 8  # tokens before the answer, since a word's first space may depend on them


def note(text: str) -> None:
    print(text, file=sys.stderr, flush=True)


class Talk:
    def __init__(self, model: Model, words: Words, options: argparse.Namespace) -> None:
        self.model, self.words, self.options = model, words, options
        self.messages: list[Message] = []

    def prompt_for(self, text: str) -> tuple[list[int], list[Message]]:
        """The oldest exchanges make way, until a quarter of the context is left for the answer."""
        if self.options.raw:
            return self.words.encode(text, True), []
        messages = [*self.messages, {"role": "user", "content": text}]
        while True:
            prompt = self.words.encode(self.words.render(messages), False)
            if len(messages) == 1 or 4 * len(prompt) <= 3 * self.model.context:
                return prompt, messages
            messages = messages[2:]

    def answer(self, text: str) -> Answer:
        prompt, messages = self.prompt_for(text)
        if messages and len(messages) <= len(self.messages) and len(prompt) <= self.model.context:
            note("The context is full, so the model forgets the start of the conversation.")
        before = prompt[-LOOKED_BACK:] if self.options.raw else []
        start, shown = len(self.words.decode(before)), 0

        def show(ids: list[int], is_last: bool = False) -> None:
            nonlocal shown
            whole = self.words.decode(before + ids)[start:]
            whole = whole if is_last else whole.rstrip("\ufffd")  # a letter's other bytes are still to come
            if not self.options.json:
                print(CONTROLS.sub("", whole[shown:]), end="\n" if is_last else "", flush=True)
            shown = max(shown, len(whole))

        def interrupt(*_: Any) -> None:
            self.model.is_interrupted = True
            signal.signal(signal.SIGINT, signal.default_int_handler)  # a second one ends the program

        self.model.is_interrupted = False
        usual = signal.signal(signal.SIGINT, interrupt)
        try:
            answer = self.model.continue_from(prompt, self.options.tokens, show)
        finally:
            signal.signal(signal.SIGINT, usual)
        show(answer.ids, True)
        said = self.words.decode(before + answer.ids)[start:]
        self.messages = [*messages, {"role": "assistant", "content": said}]
        self.report(answer, said, len(prompt))
        return answer

    def report(self, answer: Answer, text: str, prompt_tokens: int) -> None:
        speed = answer.passes / answer.seconds if answer.passes else None
        if answer.stop == "context":
            note(f"The answer ends here, since the context of {self.model.context} tokens is full. See --context.")
        if self.options.json:
            record = {"format": 1, "model": self.options.model, "backend": self.model.engine.backend, "text": text}
            record |= {"ids": answer.ids, "stop": answer.stop, "prompt_tokens": prompt_tokens}
            record |= {"prompt_tokens_per_second": answer.prompt_tokens / answer.prompt_seconds}
            record |= {"token_ms": speed and 1000 / speed, "tokens_per_second": speed}
            print(json.dumps(record), flush=True)
        elif speed:
            where = "the GPU" if self.model.engine.backend == "gpu" else "the emulator"
            note(f"({len(answer.ids)} tokens, {speed:.1f} a second on {where})")

    def converse(self) -> int:
        """A line is a message. Returns the exit code."""
        is_live, status = sys.stdin.isatty(), 0
        if is_live:
            note("Type a message. Ctrl-C ends an answer, and Ctrl-D the conversation.")
        while True:
            if is_live:
                print("\n> ", end="", file=sys.stderr, flush=True)
            line = sys.stdin.buffer.readline().decode("utf-8-sig", "replace")
            if not line:
                return status
            try:
                if line.strip():
                    self.answer(line.rstrip("\r\n"))
            except BadInput as error:
                note(f"primer chat: {error}")
                status = 0 if is_live else 2
