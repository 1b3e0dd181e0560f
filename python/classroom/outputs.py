"""Files are written whole or not at all, and never over an input."""

from __future__ import annotations

import os
import tempfile
from pathlib import Path

from .downloads import BadInput


def require_writable(option: str, output: Path, inputs: list[Path]) -> None:
    """Before the long work begins."""
    for given in inputs:
        if output.exists() and given.exists() and output.samefile(given) or output.resolve() == given.resolve():
            raise BadInput(f"{option} '{output}' would replace '{given}'. Choose another name")
        if output.resolve().is_relative_to(given.resolve()):
            raise BadInput(f"{option} '{output}' lies among the submissions; choose another place")
    if not os.access(output.resolve().parent, os.W_OK):
        raise BadInput(f"{option} '{output}': its folder is missing, or cannot be written")


def write_whole(output: Path, data: bytes) -> None:
    with tempfile.TemporaryDirectory(dir=output.resolve().parent, prefix=".primer.") as folder:
        Path(folder, "new").write_bytes(data)
        Path(folder, "new").replace(output.resolve())
