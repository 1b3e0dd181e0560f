"""From text to tokens and back, with the model's own tokenizer and chat template."""

from __future__ import annotations

import json
import time
from typing import Any, NoReturn

import jinja2
from jinja2.sandbox import ImmutableSandboxedEnvironment
from tokenizers import Tokenizer

from ..files import BadInput
from .folder import Folder

Message = dict[str, str]


def refuse(message: str) -> NoReturn:
    raise jinja2.TemplateError(message)


class Words:
    def __init__(self, folder: Folder, config: dict[str, Any], vocabulary: int) -> None:
        path, self.vocabulary = folder.require("tokenizer.json"), vocabulary
        added = folder.settings("tokenizer.json").get("added_tokens", [])
        try:
            described: Any = Tokenizer.from_str(path.read_text("utf-8-sig"))
            # PyTorch's users keep a version before 1.0, where there is no such step.
            self.tokenizer = described.compile() if hasattr(described, "compile") else described
        except Exception as error:  # the library raises no narrower kind
            raise BadInput(f"{path} cannot be read: {error}") from None
        self.marks = [token["content"] for token in added if token.get("special")]
        self.settings = {**folder.settings("special_tokens_map.json"), **folder.settings("tokenizer_config.json")}
        self.named = {
            key: value.get("content") if isinstance(value, dict) else value
            for key, value in self.settings.items()
            if key.endswith("_token")
        }
        ends = [each.get("eos_token_id") for each in (config, folder.settings("generation_config.json"))]
        ends += [token["id"] for token in added if token["content"] == self.named.get("eos_token")]
        listed = [token for each in ends for token in (each if isinstance(each, list) else [each])]
        self.ends = [token for token in listed if isinstance(token, int)]
        file = folder.find("chat_template.jinja")
        self.template = file.read_text("utf-8-sig", "replace") if file else self.settings.get("chat_template")
        if isinstance(self.template, list):
            self.template = {each.get("name"): each.get("template") for each in self.template}.get("default")

    def encode(self, text: str, begins_text: bool) -> list[int]:
        """With `begins_text`, the tokenizer adds what the model expects at the start. A template does that itself."""
        ids = list(self.tokenizer.encode(text, add_special_tokens=begins_text).ids)
        if not ids:
            raise BadInput("the prompt is empty")
        if max(ids) >= self.vocabulary:
            raise BadInput(f"the tokenizer gives token {max(ids)}, and the model has only {self.vocabulary}")
        return ids

    def decode(self, ids: list[int]) -> str:
        return str(self.tokenizer.decode(ids, skip_special_tokens=True))

    def as_text(self, text: str) -> str:
        """A space of no width keeps a user's <|im_end|> from being taken for the mark."""
        for mark in self.marks:
            text = text.replace(mark, f"{mark[:1]}\u200b{mark[1:]}")
        return text

    def render(self, messages: list[Message]) -> str:
        """The conversation as the model was trained to see it. The sandbox keeps the template from Python."""
        if not isinstance(self.template, str):
            raise BadInput("the model has no chat template. With --raw, it continues a text")
        jinja = ImmutableSandboxedEnvironment(
            trim_blocks=True, lstrip_blocks=True, extensions=["jinja2.ext.loopcontrols"]
        )
        jinja.globals.update(raise_exception=refuse, strftime_now=lambda pattern: time.strftime(pattern))
        jinja.filters["tojson"] = lambda value, **options: json.dumps(value, **{"ensure_ascii": False, **options})
        safe = [{**message, "content": self.as_text(message["content"])} for message in messages]
        try:
            return jinja.from_string(self.template).render(messages=safe, add_generation_prompt=True, **self.named)
        except Exception as error:  # a template's own mistakes come as any of Python's errors
            raise BadInput(f"the model's chat template fails: {error}. --raw needs none") from None
