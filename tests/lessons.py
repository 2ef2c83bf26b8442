"""The lessons as test material: their solutions, and changed copies of them."""

import itertools
import json
import linecache
import re
import textwrap
from functools import cache
from pathlib import Path

from ddm_helpers.course.editions import make_notebook
from ddm_helpers.exercises.catalog import LESSONS

ROOT = Path(__file__).resolve().parent.parent
REFERENCE = json.loads((ROOT / "tests" / "reference.json").read_text())
LESSON_OF = {exercise.name: lesson for lesson, some in LESSONS.items() for exercise in some}
_counter = itertools.count()


@cache
def code_cells(lesson, edition="solution"):
    cells = make_notebook(ROOT / "solutions" / f"{lesson}.py", edition)["cells"]
    return [cell["source"] for cell in cells if cell["cell_type"] == "code"]


def definition(name, edition="solution"):
    return next(c for c in code_cells(LESSON_OF[name], edition) if c.startswith(f"def {name}("))


def run_cell(source, names):
    """As IPython does it, so that tracebacks can quote the line."""
    file = f"<cell {next(_counter)}>"
    linecache.cache[file] = (len(source), None, source.splitlines(True), file)
    exec(compile(source, file, "exec"), names)


def student_names(lesson, *cells, edition="solution"):
    """The variables after the lesson's imports and exercises, and then `cells`."""
    names = {}
    for source in code_cells(lesson, edition):
        if source.startswith(("import numpy", "from pathlib", "def ")):
            run_cell(source, names)
    for source in cells:
        run_cell(textwrap.dedent(source), names)
    return names


def mutated(name, old, new):
    source = definition(name)
    assert old in source, f"{old!r} is not in the solution of {name}"
    return student_names(LESSON_OF[name], source.replace(old, new))[name]


def body_as_cell(name, body):
    header = re.match(r"def .*?:\n(?=    \"\"\")", definition(name), re.S)[0]
    return header + textwrap.indent(textwrap.dedent(body).strip(), "    ")


def with_body(name, body):
    cells = "import math, random, scipy.stats", body_as_cell(name, body)
    return student_names(LESSON_OF[name], *cells)[name]
