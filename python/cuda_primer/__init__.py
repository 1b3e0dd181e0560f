"""A course in CUDA C, on a GPU or without one. In a notebook: %load_ext cuda_primer"""

from __future__ import annotations

from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from IPython.core.interactiveshell import InteractiveShell


def load_ipython_extension(shell: InteractiveShell) -> None:
    from .cell import run_cell  # the commands start without IPython

    shell.magics_manager.register_function(run_cell, "cell", "cuda")
