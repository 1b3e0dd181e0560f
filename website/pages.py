"""Gathers the project's pages for Zensical, with the files that they link to, the exercises and the players."""

from __future__ import annotations

import html
import os
import re
import textwrap
from pathlib import Path

from .course import LESSONS, PLAYER, ROOT, record_player, title_of

SERVED_AS_THEY_ARE = {".png", ".svg", ".ipynb"}
LANGUAGES = {".cu": "cuda", ".h": "cuda", ".c": "c", ".py": "python", ".cmake": "cmake", ".yml": "yaml"}
LIST_INDENT = " " * 4  # GitHub is content with less
FENCE = re.compile(r"(?ms)^( *```[^\n]*\n.*?^ *```\n)")
LINK = re.compile(r'(\]\(|<img src=")(?!https?:|#)([^)"#\s]+)')


def menu() -> list[dict[str, object]]:
    """The lessons in the course's order, and the manual as the README's tables list it."""
    tables = re.findall(r"(?ms)^\| (For an? \w+) \|(.*?)\n$", (ROOT / "README.md").read_text("utf-8"))
    pages = [page for lesson in LESSONS for page in lesson.pages]
    titles = [title_of(page) + (f" ({page.parent.name})" if page.name == "README.md" else "") for page in pages]
    manual: list[dict[str, object]] = [{reader: re.findall(r"\((docs/[\w-]+\.md)\)", rows)} for reader, rows in tables]
    return [
        {"Start": "README.md"},
        {"The lessons": [{title: page.relative_to(ROOT).as_posix()} for title, page in zip(titles, pages)]},
        {"In class": [{"Slides": "slides.md"}, {"The three layouts": "ch02_matrix_layouts/layouts.html"}]},
        *manual,
    ]


def slides_page() -> str:
    rows = []
    for lesson in LESSONS:
        deck = f"slides/{lesson.folder.name}/deck.html"
        rows.append(f'| [{lesson.title}]({deck}) | `{lesson.folder.name}` | <a href="{deck}?print-pdf">To print</a> |')
    return (
        "# Slides\n\nEach deck is cut from its lesson. [The class plan](docs/class-plan.md#slides) has the keys. "
        "To use them with no network, unpack [slides.zip](slides.zip).\n\n"
        "| Deck | Folder | PDF |\n| --- | --- | --- |\n" + "\n".join(rows) + "\n"
    )


def commands_and_output(fence: str) -> str:
    """Each command of a console block stands alone, so that Copy takes nothing else."""
    text = ""
    for command, code, output in re.findall(r"(?m)^\$ (.*?)(?: +# (exit code \d+))?\n((?:(?!\$ |```).*\n)*)", fence):
        text += f"```sh\n{command}\n```\n\n"
        if output or code:
            text += f"```{{.text .no-copy .output}}\n{output}{code and f'({code})'}".rstrip("\n") + "\n```\n\n"
    return text


class Site:
    def __init__(self) -> None:
        self.contents: dict[Path, str | bytes] = {}
        self.lesson_of = {starter: lesson for lesson in LESSONS for starter in lesson.starters}

    def gather(self) -> dict[Path, str | bytes]:
        self.add(ROOT / "README.md")
        return {**self.contents, Path("slides.md"): slides_page()}

    def add(self, path: Path) -> Path:
        """Returns where the site has the file. One that is missing is left for Zensical to report."""
        is_own_page = path.suffix in {".md", *SERVED_AS_THEY_ARE}
        place = path if is_own_page else path.with_name(f"{path.name}.md")
        place = Path(*(part.lstrip(".") for part in place.relative_to(ROOT).parts))
        if place in self.contents or not path.exists():
            return place
        self.contents[place] = ""  # pages link to one another
        if path.suffix == ".md":
            self.contents[place] = self.page(path)
        elif path in self.lesson_of:
            self.contents[place] = self.exercise(path)
        else:
            self.contents[place] = path.read_bytes() if is_own_page else self.listing(path)
        return place

    def exercise(self, starter: Path) -> str:
        number, _, name = starter.stem.lstrip("0").partition("_")
        source = starter.read_text("utf-8")
        hints = (starter.parent / "hints" / f"{starter.stem}.txt").read_text("utf-8").strip().split("\n\n")
        folded = "".join(
            f'<details class="tip"><summary>Hint {count}</summary><p>{html.escape(hint)}</p></details>\n\n'
            for count, hint in enumerate(hints, 1)
        )
        start = (
            f"# Exercise {number}: {name}\n\nIt belongs to [lesson {self.lesson_of[starter].title}](../README.md). "
            f"[`primer exercise`](../../docs/exercises.md) puts this file in `my-exercises/`, for you to edit.\n\n"
        )
        return (
            f'{self.with_links(start, starter)}```cuda title="{starter.name}"\n{source}```\n\n'
            f"Check it:\n\n```sh\nprimer exercise check {number}\n```\n\n{folded}"
            f"If you are still stuck, `primer exercise solution {number}` shows an answer.\n"
        )

    def listing(self, path: Path) -> str:
        start = f"---\nsearch:\n  exclude: true\n---\n# `{path.relative_to(ROOT)}`\n\n"
        if path.is_file():
            return f"{start}````{LANGUAGES.get(path.suffix, 'text')}\n{path.read_text('utf-8')}````\n"
        names = sorted(entry.name for entry in path.iterdir() if entry.name != "__pycache__")
        return start + self.with_links("".join(f"- [`{name}`]({path.name}/{name})\n" for name in names), path)

    def with_links(self, text: str, page: Path) -> str:
        def relink(link: re.Match[str]) -> str:
            place = self.add((page.parent / link[2]).resolve())
            return link[1] + os.path.relpath(ROOT / place, page.parent)

        return LINK.sub(relink, text)

    def prose(self, text: str, page: Path) -> str:
        text = text.replace("<details>", '<details class="question" markdown="1">')
        text = re.sub(r"(?m)^\|.*", lambda row: row[0].replace("\\|", "|"), text)  # all are within code
        text = re.sub(r"(?m)^ {2,3}(?=\S)", LIST_INDENT, text)
        text = re.sub(r"(?<=\S\n)(?=- )", "\n", text)  # Zensical would run it on from a paragraph
        return self.with_links(text, page)

    def code(self, fence: str, page: Path) -> str:
        """test_docs.py reads the words after a fence's language. Here only a file's name is of use."""
        text = re.sub(r"```(cuda|python|diff) (\S+)", r'```\1 title="\2"', fence, count=1)
        text = re.sub(r"```(\w+) (manual|gpu)\n", r"```\1\n", text, count=1)
        if text.startswith("```console\n$ ") and "(gdb)" not in text:
            text = commands_and_output(text)
        if text.startswith(" "):
            text = textwrap.indent(textwrap.dedent(text), LIST_INDENT)
        step = PLAYER.search(fence)
        if not step or page.parent.name == "docs" or page.parent == ROOT:
            return text
        self.contents[page.relative_to(ROOT).with_name(step[1])] = record_player(step[0])
        player = f'<iframe class="player" title="The player" loading="lazy" src="{step[1]}"></iframe>'
        return f"{text}\n{player}\n\n[Open this player on a page of its own.]({step[1]})\n"

    def page(self, path: Path) -> str:
        parts = FENCE.split(path.read_text("utf-8"))
        text = "".join((self.code if i % 2 else self.prose)(part, path) for i, part in enumerate(parts))
        if path.name == "README.md" and path.parent != ROOT:
            text = text.replace("\n", f"\n\n[The slides](../slides/{path.parent.name}/deck.html)\n", 1)
        return text
