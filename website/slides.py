"""Cuts a lesson into slides, for mkslides and reveal.js.

The pictures, listings, tables, lists and players fill slides in their order, under their section's heading. Of the
prose, a slide shows the sentences that define a term or lead in to a listing, the usual mistakes, and the predictions,
whose answers come with the next key. All the prose is in the speaker's notes.
"""

from __future__ import annotations

import json
import math
import re
from dataclasses import dataclass, field
from pathlib import Path

from .course import PLAYER, Lesson, record_player

BLOCK = re.compile(r"(?ms)^<details>.*?^</details>|^```.*?^```|^- .*?(?=\n\n(?! )|\Z)|^\S.*?(?=\n\n|\Z)")
SENTENCE_END = re.compile(r"(?<=[.?])\s+(?=[A-Z*`\[(])")
LOOKS_BACK = re.compile(r"(This|That|These|Those|It|Its|They|Such|So|But|Then|Each of those|The (sum|pair|other))\b")
LANGUAGES = {"cuda": "cpp", "console": "shell", "sh": "bash", "": "plaintext"}
ROOM = 15  # the lines of text that a slide has, under its heading
LONGEST_LISTING = 24


def is_prose(block: str) -> bool:
    return not block.startswith(("```", "![", "<img", "|", "- ", "1. ", "<details"))


def height(block: str) -> float:
    """Roughly, in lines of text. deck.js shrinks what still does not fit."""
    if block.startswith(("![", "<img")):
        return 10
    if block.startswith("```"):
        return 0.7 * block.count("\n")
    return sum(math.ceil(len(line) / 85) + 0.3 for line in re.split(r"\n(?= *[-|] )", block))


def pieces_of(block: str) -> list[str]:
    """A long listing or list takes several slides."""
    if block.startswith("- "):
        return re.split(r"\n(?=- )", block)
    if not block.startswith("```"):
        return [block]
    opening, *lines, _ = block.splitlines()
    language = opening[3:].partition(" ")[0]
    size = math.ceil(len(lines) / math.ceil(len(lines) / LONGEST_LISTING))
    parts = ("\n".join(lines[first : first + size]) for first in range(0, len(lines), size))
    return [f"```{LANGUAGES.get(language, language)}\n{part}\n```" for part in parts]


def gist_of(paragraph: str, leads_in: bool) -> str:
    """The sentences that a slide shows. One that looks back brings the one before it."""
    sentences = SENTENCE_END.split(" ".join(paragraph.split()))
    chosen = {i for i, sentence in enumerate(sentences) if "**" in sentence}
    chosen |= {len(sentences) - 1} if leads_in else set()
    chosen |= {i - 1 for i in chosen if i > 0 and LOOKS_BACK.match(sentences[i])}
    return " ".join(sentences[i] for i in sorted(chosen))


@dataclass
class Slide:
    heading: str
    blocks: list[str] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)
    is_closed: bool = False  # after a player or an answer, nothing more goes on it

    def markdown(self) -> str:
        return "\n\n".join([self.heading, *self.blocks, "@notes", *self.notes])


class Deck:
    def __init__(self) -> None:
        self.slides: list[Slide] = []
        self.files: dict[str, bytes] = {}
        self.heading = ""
        self.lead_in: list[str] = []  # the words that introduce the next block
        self.is_asking = False

    def begin(self) -> Slide:
        if not self.slides or self.slides[-1].blocks or self.slides[-1].heading != self.heading:
            self.slides.append(Slide(self.heading))
        return self.slides[-1]

    def show(self, *blocks: str) -> None:
        slide = self.slides[-1]
        if not self.is_asking and (slide.is_closed or sum(map(height, [*slide.blocks, *blocks])) > ROOM):
            slide = self.begin()
        slide.blocks += blocks

    def add_prose(self, text: str, leads_in: bool) -> None:
        stands_whole = text.startswith(("**Predict", "**The usual mistake"))
        if stands_whole:
            self.begin()
            self.is_asking = text.startswith("**Predict")
        shown = text if stands_whole or self.is_asking else gist_of(text, leads_in)
        self.lead_in = [shown] if leads_in and not self.is_asking else []
        if shown and not self.lead_in:
            self.show(shown)
        self.slides[-1].notes.append(text)

    def add_exhibit(self, block: str) -> None:
        for piece in pieces_of(block):
            self.show(*self.lead_in, piece)
            self.lead_in = []

    def add_answer(self, details: str) -> None:
        """What does not fit beneath the question follows on slides of its own."""
        blocks = BLOCK.findall(details.partition("</summary>")[2].removesuffix("</details>"))
        if self.is_asking:
            slide = self.slides[-1]
            if sum(map(height, [*slide.blocks, *blocks])) > ROOM + 3 or any(b.startswith("![") for b in blocks):
                first = next((block for block in blocks if is_prose(block)), blocks[0])
                answer, blocks = [first], [block for block in blocks if block is not first]
            else:
                answer, blocks = blocks, []
            pieces = [piece for block in answer for piece in pieces_of(block)]
            slide.blocks += ['<div class="fragment answer">', *pieces, "</div>"]
            slide.is_closed, self.is_asking = True, False
        for block in blocks:
            for piece in pieces_of(block):
                self.show(piece)
        self.slides[-1].is_closed = True

    def add_player(self, command: str, name: str) -> None:
        self.files[name] = record_player(command)
        slide = self.begin()
        slide.blocks.append(f'<div class="player"><iframe title="The player" data-src="{name}"></iframe></div>')
        slide.notes.append(
            f"Click in the player to give it the keys, and on the heading to take them back. `{command}`"
        )
        slide.is_closed, self.lead_in = True, []

    def add_page(self, page: Path) -> None:
        text = page.read_text("utf-8")
        for picture in re.findall(r"!\[[^\]]*\]\(([^) ]+)", text):
            self.files[picture] = (page.parent / picture).read_bytes()
        # Of the opening, only the lesson's aims and any picture are shown.
        opening, mark, sections = text.partition("\n## ")
        blocks = BLOCK.findall(opening)
        aims = next((i for i, block in enumerate(blocks) if block.startswith("- ")), len(blocks))
        blocks = blocks[: aims + 1] + [block for block in blocks[aims + 1 :] if block.startswith("![")]
        blocks += BLOCK.findall(mark + sections)
        for block, following in zip(blocks, [*blocks[1:], ""]):
            if not block.startswith("```"):  # a deck stands alone, so it links only to the web
                block = re.sub(r"(?<!!)\[([^\[\]]+)\]\((?!https?:)[^)\s]+\)", r"\1", block)
            player = PLAYER.search(block)
            if block.startswith("#"):
                self.heading, self.lead_in = re.sub(r"^###", "##", block), []
                self.begin()
                self.heading = re.sub(r"^#+", "##", block)
            elif block.startswith("<details"):
                self.add_answer(block)
            elif player:
                self.add_player(player[0], player[1])
            elif is_prose(block):
                self.add_prose(block, leads_in=block.endswith(":") or following.startswith("```"))
            else:
                self.add_exhibit(block)


def deck_of(lesson: Lesson) -> dict[str, bytes]:
    """The deck's Markdown, and the files that it shows, by their names."""
    deck = Deck()
    for page in lesson.pages:
        deck.add_page(page)
    settings = json.dumps({"title": lesson.title})
    slides = "\n\n@slide\n\n".join(slide.markdown() for slide in deck.slides if slide.blocks)
    return {**deck.files, "deck.md": f"---\nslides: {settings}\n---\n{slides}\n".encode()}
