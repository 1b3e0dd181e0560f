"""The lessons and their exercises, as course.txt lists them."""

from __future__ import annotations

import functools
import re
import shlex
import subprocess
import tempfile
from dataclasses import dataclass
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]
# A command that writes a page to play with, and that page's name.
PLAYER = re.compile(r"(?m)^primer (?:step .* -o|run threadMap .*--html) (\S+)$")


def title_of(page: Path) -> str:
    return page.read_text("utf-8").splitlines()[0].removeprefix("# ")


@dataclass
class Lesson:
    folder: Path
    numbers: list[str]

    @property
    def pages(self) -> list[Path]:
        return sorted(self.folder.glob("*.md"), key=lambda page: page.name != "README.md")

    @property
    def title(self) -> str:
        return title_of(self.pages[0])

    @property
    def starters(self) -> list[Path]:
        return [next(self.folder.glob(f"exercises/{number:0>2}_*.cu")) for number in self.numbers]


LESSONS = [
    Lesson(ROOT / folder, numbers.split())
    for folder, numbers in re.findall(r"(?m)^(ch\S+)(.*)", (ROOT / "course.txt").read_text("utf-8"))
]


@functools.cache
def record_player(command: str) -> bytes:
    _, verb, *words = shlex.split(command)
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "examples").symlink_to(ROOT / "examples")
        subprocess.run([ROOT / "scripts/primer", verb, *words], cwd=folder, capture_output=True, text=True, check=True)
        return (Path(folder) / words[-1]).read_bytes()
