"""The recorded runs on the lesson pages: each `console gpu` block shows what its commands printed."""

from __future__ import annotations

import re
import subprocess
from pathlib import Path

BLOCK = re.compile(r"(?ms)(?<=^```console gpu\n).*?(?=^```)")


def with_new_recordings(page: Path, root: Path) -> str:
    """The page's text after running those commands again. A command must exit 0, or as its comment says."""

    def record(block: re.Match[str]) -> str:
        text = ""
        for command in re.findall(r"(?m)^\$ (.*)", block[0]):
            words = ["bash", "-o", "pipefail", "-c", command]
            output = subprocess.run(words, check=False, stdout=subprocess.PIPE, text=True, cwd=root)
            stated = re.search(r"# exit code (\d+)$", command)
            if output.returncode != (int(stated[1]) if stated else 0):
                raise subprocess.CalledProcessError(output.returncode or 1, command, output.stdout)
            text += f"$ {command}\n" + re.sub(r"(?m) +$", "", output.stdout)
        return text

    return BLOCK.sub(record, page.read_text())
