"""Time the course. `python -m benchmarks sliders checks` runs only those parts."""

import sys
from contextlib import redirect_stdout
from importlib import import_module

from .measure import HEADER

PARTS = ("commands", "sliders", "checks", "models", "fits", "groups", "grading", "marking")

if unknown := set(sys.argv[1:]) - set(PARTS):
    sys.exit(f"No such part: {', '.join(unknown)}. The parts are {', '.join(PARTS)}.")
print(HEADER)
missed, table = 0, sys.stdout
with redirect_stdout(None):  # what the timed commands print
    for part in sys.argv[1:] or PARTS:
        for row in import_module(f"benchmarks.{part}").rows():
            print(row, file=table, flush=True)
            missed += row.missed
print(f"\nGoals missed: {missed}")
