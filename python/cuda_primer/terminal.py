"""Runs a command as a terminal would: its output comes as it is printed, and an interrupt ends it."""

from __future__ import annotations

import codecs
import contextlib
import os
import pty
import re
import signal
import subprocess
import sys
import tty
from collections.abc import Sequence

GRACE_SECONDS = 3  # for the checker's last words


def relay(terminal: int, temporary: str) -> None:
    folder = re.escape(f"{temporary}/")
    # On Linux, a terminal that nobody writes to any more gives an error and not an end.
    with contextlib.suppress(OSError):
        for text in codecs.iterdecode(iter(lambda: os.read(terminal, 1 << 16), b""), "utf-8", "replace"):
            sys.stdout.write(re.sub(rf"(?m)^Wrote {folder}.*\n?|{folder}", "", text))
            sys.stdout.flush()


def end(process: subprocess.Popen[bytes]) -> None:
    with contextlib.suppress(ProcessLookupError, subprocess.TimeoutExpired, KeyboardInterrupt):
        os.killpg(process.pid, signal.SIGINT)
        process.wait(GRACE_SECONDS)
    with contextlib.suppress(ProcessLookupError, PermissionError):
        os.killpg(process.pid, signal.SIGKILL)
    process.wait()


def run(command: Sequence[str], temporary: str) -> int:
    """Returns the exit code. `temporary` is a folder that the user need not hear of."""
    ours, theirs = pty.openpty()
    tty.setraw(theirs)
    try:
        process = subprocess.Popen(
            command, stdin=subprocess.DEVNULL, stdout=theirs, stderr=theirs, start_new_session=True
        )
    finally:
        os.close(theirs)
    try:
        relay(ours, temporary)
        return process.wait()
    finally:
        end(process)
        os.close(ours)
