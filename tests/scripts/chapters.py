"""Gathers the tables in each chapter's tests/cases.py. A change is a pair: the old text, and the new.

MUTANTS  for a program, changes to its kernels. Each must turn its CTest test red.
REASONS  for an exercise, why its starter fails on the emulator, and on a GPU where that differs
WRONG    an exercise's number, what its message must say, and the changes to its solution
HONEST   an exercise's number, and changes to its solution that must pass too
"""

import runpy

from support import ROOT

TABLES = [runpy.run_path(path) for path in sorted(ROOT.glob("ch*/tests/cases.py"))]
MUTANTS, REASONS = (
    {key: row for table in TABLES for key, row in table[name].items()} for name in ("MUTANTS", "REASONS")
)
WRONG, HONEST = ([row for table in TABLES for row in table[name]] for name in ("WRONG", "HONEST"))


def number_of(name):
    return int(name.split("_")[0])


STARTERS = sorted(ROOT.glob("ch*/exercises/*.cu"), key=lambda path: number_of(path.name))


def solution_of(starter):
    return starter.parent / "solutions" / starter.name


def answer(number, *changes):
    """The file's name, and the solution with these changes."""
    starter = next(path for path in STARTERS if number_of(path.name) == number)
    text = solution_of(starter).read_text()
    for old, new in changes:
        assert old in text, f"{starter.name} lacks {old}"
        text = text.replace(old, new, 1)
    return starter.name, text
