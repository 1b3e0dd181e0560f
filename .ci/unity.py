"""Joins programs into one source file, since to read CUDA's headers is most of a compiler's work on each.

unity.py FOLDER COUNT FILE...    writes COUNT such files into FOLDER, and prints their names
"""

from __future__ import annotations

import re
import sys
from collections.abc import Iterator
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]


def shared_headers(file: Path, seen: set[Path]) -> Iterator[str]:
    """The #include lines of `file` that lead out of the chapters. They must stand outside every namespace."""
    for bracket, name in re.findall(r'(?m)^#include (["<])(.*?)[">]', file.read_text()):
        places = (file.parent, file.parent.parent, ROOT / "common")
        path = next((place / name for place in places if (place / name).exists()), None)
        if bracket == "<" or not path:
            yield f"#include <{name}>"
        elif not (path := path.resolve()).relative_to(ROOT).parts[0].startswith("ch"):
            yield f'#include "{path}"'
        elif path not in seen:
            seen.add(path)
            yield from shared_headers(path, seen)


def with_line_numbers(file: Path) -> str:
    """Its text, and not an #include: the analyzer passes over included code."""
    text = re.sub(
        r'(?m)^#include "(.*?)"',
        lambda line: f'#include "{file.parent / line[1]}"' if (file.parent / line[1]).exists() else line[0],
        file.read_text(),
    )
    return f'#line 1 "{file}"\n{text}'


def joined(programs: list[Path]) -> str:
    """Each program's namespace lies in that of the one before. It sees a header they share, and hides the rest."""
    seen: set[Path] = set()
    headers = dict.fromkeys(line for program in programs for line in shared_headers(program, seen))
    nested = [f"namespace of_{program.stem} {{\n{with_line_numbers(program)}" for program in programs]
    return "\n".join([*headers, *nested, "}" * len(programs), ""])


def write_joined(folder: Path, count: int, programs: list[Path]) -> Iterator[Path]:
    # generate gives lesson 13's headers another type of input, so it cannot share them.
    alone = [program for program in programs if program.stem == "generate"]
    others = [program for program in programs if program not in alone]
    for group in [*(others[part::count] for part in range(count)), *([program] for program in alone)]:
        source = folder / f"{group[0].stem}-and-others.cu"
        source.write_text(joined(group))
        yield source


if __name__ == "__main__":
    folder, count, *names = sys.argv[1:]
    print(*write_joined(Path(folder), int(count), [Path(name).resolve() for name in names]), sep="\n")
