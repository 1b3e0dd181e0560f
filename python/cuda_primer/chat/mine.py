"""Puts a student's kernels in the place of the engine's."""

from __future__ import annotations

import json
import re
import subprocess
import sys
from pathlib import Path

from ..files import BadInput
from ..loading.building import primer
from .config import Config

# Each exercise's member of Kernels, in ch14_language_model/launches.h.
MEMBERS = {90: "embed", 91: "rmsNorm", 92: "matVec", 93: "rotate", 94: "attend", 95: "swiglu", 96: "argmax"}
INCLUDE = re.compile(r"(?m)^[ \t]*#[ \t]*include\b.*")


def require_sizes(c: Config) -> None:
    if (c.width | c.hidden | c.head_dim) % 8 or c.head_dim > 128 or c.width > 16384:
        raise BadInput("--mine: the exercises are for widths up to 16,384 and heads up to 128, in multiples of 8")


def passing(switches: list[str]) -> dict[str, Path]:
    """Checks the exercises afresh, says which pass, and gives the file for each of their members."""
    command = [str(primer()), "grade", "--json", "--only", ",".join(map(str, MEMBERS)), *switches]
    result = subprocess.run(command, stdin=subprocess.DEVNULL, capture_output=True, text=True, errors="replace")
    if result.returncode not in (0, 1):
        raise BadInput(f"--mine: the exercises could not be checked.\n{result.stderr.strip()}")
    files = {}
    for record in map(json.loads, result.stdout.splitlines()):
        member = MEMBERS[int(record["exercise"].split("_")[0])]
        whose = (
            f"yours, from {record['exercise']}" if record["verified"] else f"ours; {record['exercise']} does not pass"
        )
        print(f"{member:8} {whose}", file=sys.stderr)
        if record["verified"]:
            files[member] = Path(record["file"])
    return files


def source(files: dict[str, Path], program: str) -> str:
    """One file with the student's code, and then the program. Each exercise's names and macros stay its own."""
    includes, parts = [], []
    for member, path in files.items():
        text = path.read_text("utf-8-sig", "replace")
        for line in INCLUDE.findall(text):
            own = re.search(r'"(.*?)"', line)
            if own and (path.parent / own[1]).is_file():
                line = f'#include "{path.parent / own[1]}"'
            includes += [] if '"checks/' in line else [line.strip()]
        undone = "".join(f"#undef {name}\n" for name in re.findall(r"(?m)^[ \t]*#[ \t]*define[ \t]+(\w+)", text))
        code = re.sub(r"\n{3,}", "\n\n", INCLUDE.sub("", text)).strip()
        parts.append(f"namespace my_{member}\n{{\n{code}\n{undone}}} // namespace my_{member}\n")
    changes = "".join(f"    kernels.{name} = my_{name}::launch{name[0].upper()}{name[1:]};\n" for name in files)
    return "\n".join(
        [
            "// The engine of lesson 16, with kernels of your own. In the lab they are steps 8 and 9.",
            *dict.fromkeys(includes),
            "",
            *parts,
            '#include "../ch14_language_model/engine.h" // found from common/\n',
            "// To fuse kernels, copy forward and runLayer from forward.h to here, and change them.",
            "static void myForward(const Model *m, cudaStream_t stream)\n{\n    Kernels kernels = PLAIN_KERNELS;",
            f"{changes}    forward(m, kernels, stream);\n}}\n",
            f'#define MY_FORWARD myForward\n#include "../ch14_language_model/{program}"\n',
        ]
    )
