"""Finds a file's extern "C" functions, and has primer build them."""

from __future__ import annotations

import os
import re
import shutil
import subprocess
import sys
import tempfile
import weakref
from collections.abc import Sequence
from pathlib import Path

from ..commands import PROGRAMS

NOT_FOR_HOST = {"__global__", "__device__", "global", "device", "static", "inline", "template", "typedef"}


class BuildError(Exception):
    """It has the compiler's messages."""


def primer() -> Path:
    """The one that has started Python; or that of the pip package, or of the checkout that this file is in."""
    if "PRIMER_CALLER" in os.environ:
        return Path(os.environ["PRIMER_CALLER"])
    return PROGRAMS / "primer" if PROGRAMS.is_dir() else Path(__file__).parents[3] / "scripts/primer"


def users_code(preprocessed: str) -> str:
    """Leaves out the headers of the system, the toolkit and the emulator."""
    parts = re.split(r'^# \d+ "(.*)"(.*)\n', preprocessed, flags=re.M)
    runtimes = {str(Path(path).parent) for path in parts[1::3] if path.endswith("/cuda_runtime.h")}
    pieces = zip(parts[1::3], parts[2::3], parts[3::3])
    system = {path for path, flags, _ in zip(parts[1::3], parts[2::3], parts[3::3]) if flags.startswith(" 1 3")}
    return "".join(code for path, _, code in pieces if path not in system and not path.startswith(tuple(runtimes)))


def exported_names(code: str) -> list[str]:
    """Those that are declared extern "C", and have a body."""
    declared: set[str] = set()
    defined: list[str] = []
    head: list[str] = []  # of the declaration that is being read
    braces: list[bool] = []  # for each that is open, whether it is that of an extern "C"
    for token in re.findall(r'"(?:\\.|[^"\\])*"|\'(?:\\.|[^\'\\])*\'|\w+|\S', re.sub(r"(?m)^\s*#.*", "", code)):
        if token not in "{};":
            head.append(token)
            continue
        calls = [word for word, after in zip(head, head[1:]) if after == "(" and re.fullmatch(r"(?!__)\w+", word)]
        is_host = (
            calls and not NOT_FOR_HOST & set(head[: head.index(calls[0])]) and "=" not in head[: head.index(calls[0])]
        )
        if is_host and all(braces) and token != "}":
            if braces or '"C"' in head:
                declared.add(calls[0])
            if token == "{":
                defined.append(calls[0])
        if token == "{":
            braces.append(head[-2:] == ["extern", '"C"'])
        elif token == "}" and braces:
            braces.pop()
        head = []
    return [name for name in defined if name in declared and name != "main"]


class Source:
    def __init__(self, path: Path, backend: str | None, options: Sequence[str]) -> None:
        self.path, self.options = path, list(options)
        self.folder = Path(tempfile.mkdtemp(prefix="primer-load-"))
        weakref.finalize(self, shutil.rmtree, self.folder, ignore_errors=True)
        if re.search(r'["\n]', str(path)):
            raise BuildError(f"#include cannot name {str(path)!r}. Rename it.")
        code = self.build(path, "preprocessed", [*([f"--{backend}"] if backend else []), "-X=-E"]).read_text(
            "utf-8", "replace"
        )
        self.backend = "cpu" if "struct emuEndOfRuntime" in code else "gpu"
        self.names = exported_names(users_code(code))
        if not self.names:
            raise BuildError(
                f'{path.name} defines no extern "C" function for the host. Put those two words before one.'
            )

    def build(self, file: Path, name: str, switches: list[str]) -> Path:
        output = self.folder / name
        options = [f"-X={option}" for option in self.options]
        command = [str(primer()), "run", *switches, *options, "--build", str(output), str(file)]
        result = subprocess.run(command, stdin=subprocess.DEVNULL, capture_output=True, text=True, errors="replace")
        if result.returncode:
            raise BuildError(result.stderr.replace(str(file), str(self.path)).strip())
        sys.stderr.writelines(line for line in result.stderr.splitlines(keepends=True) if "warning" in line)
        return output

    def build_with(self, header: str, name: str, switches: list[str]) -> Path:
        """With one of common/python/ after it. A main of its own gets another name."""
        exports = ", ".join(f"exported(::{name})" for name in self.names)
        wrapper = self.folder / "wrapper.cu"
        wrapper.write_text(
            f'#define main primerUsersMain\n#include "{self.path}"\n#undef main\n'
            f'#define PRIMER_EXPORTS {exports}\n#include "python/{header}"\n',
            "utf-8",
        )
        return self.build(wrapper, name, switches)
