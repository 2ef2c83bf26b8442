"""`ddm start`: give the student their own copies, and open JupyterLab on them."""

import os
import subprocess
import sys
from collections.abc import Sequence
from pathlib import Path

from . import files
from .links import relink


def copy_lessons(folder: Path) -> list[Path]:
    """Copy what is absent, and return it. Solutions come too: Jupyter cannot link outside."""
    root = files.checkout()
    wanted = {}
    for path in files.student_notebooks():
        notebook = relink(files.read_notebook(path), solutions_inside=root is not None)
        wanted[folder / path.name] = files.notebook_bytes(notebook)
        if root:
            solution = (root / "solutions" / path.name).read_bytes()
            wanted[folder / "solutions" / files.solution_name(path.stem)] = solution
    copied = []
    for path, content in wanted.items():
        path.parent.mkdir(parents=True, exist_ok=True)
        if not os.path.lexists(path):
            with path.open("xb") as file:
                file.write(content)
            copied.append(path)
    return copied


def open_lab(folder: Path, options: Sequence[str]) -> int:
    command = [sys.executable, "-m", "jupyterlab", f"--ServerApp.root_dir={folder.resolve()}"]
    if hasattr(os, "geteuid") and os.geteuid() == 0:
        command.append("--allow-root")
    if os.name == "posix":  # Jupyter takes over this process, and with it Ctrl-C
        sys.stdout.flush()
        os.execv(sys.executable, [*command, *options])
    return subprocess.call([*command, *options])
