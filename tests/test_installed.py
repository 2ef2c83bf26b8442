"""The wheel, installed with no extras and used outside the checkout."""

import os
import re
import subprocess
from pathlib import Path

import pytest
from playwright.sync_api import expect

from ddm_helpers.course.files import read_notebook
from ddm_helpers.exercises.catalog import LESSONS

from .browser import Lab, find_chromium
from .homework import EXAMPLE, RIGHT, answered
from .submissions import lesson, read_csv, write_folder


@pytest.fixture
def command(tmp_path, monkeypatch):
    python = os.environ.get("DDM_WHEEL_PYTHON")
    if not python:
        pytest.skip("set DDM_WHEEL_PYTHON to a Python with only the wheel installed")
    monkeypatch.chdir(tmp_path)
    monkeypatch.delenv("PYTHONPATH", raising=False)
    return str(Path(python).with_name("ddm"))


@pytest.mark.browsers
def test_start_opens_working_lessons(command, tmp_path):
    if not find_chromium():
        pytest.skip("browser tests need chromium on the PATH")
    with Lab(tmp_path, command=[command, "start", "{}", "--"]) as lab:
        assert sorted(path.name for path in lab.folder.iterdir()) == [f"{n}.ipynb" for n in LESSONS]
        page = lab.open("01_evidence.ipynb")
        lab.do("notebook:run-all-cells")
        assert "site-packages" in lab.ask("print(ddm.__file__)")
        # Each is said by its check, and again by the progress cell.
        assert page.get_by_text("Not started:").count() == 2 * len(LESSONS["01_evidence"])
        assert page.get_by_text("See the solution").count() == 0
        readout = page.locator(".jp-OutputArea [role=status]").first
        before = readout.inner_text()
        page.locator(".noUi-handle").first.press("ArrowRight")
        expect(readout).not_to_have_text(before, use_inner_text=True, timeout=60_000)


def test_any_jupyter_server_beside_it_gets_the_extension(command):
    words = [Path(command).with_name("jupyter-server"), "extension", "list"]
    listed = subprocess.run(words, capture_output=True, text=True, check=True)
    assert re.search(r"ddm_helpers\.course\.connection.*OK", listed.stdout + listed.stderr)


def test_handing_out_and_grading(command, tmp_path):
    subprocess.run([command, "handout", "class"], check=True)
    write_folder(tmp_path / "class", {f"{name} right.ipynb": lesson(name) for name in LESSONS})
    subprocess.run([command, "grade", "class", "--out", "out"], check=True)
    totals = {row["student"]: row["total"] for row in read_csv(tmp_path / "out/grades.csv")}
    right = {f"{name} right": f"{sum(e.points for e in some):g}" for name, some in LESSONS.items()}
    assert totals == {f"class/{name}": "0" for name in LESSONS} | right


def test_an_own_homework(command, tmp_path):
    write_folder(tmp_path, {"week3.py": EXAMPLE.encode()})
    subprocess.run([command, "handout", "class", "--from", "week3.py"], check=True)
    write_folder(tmp_path, {"ann.ipynb": answered(read_notebook(Path("class/week3.ipynb")), RIGHT)})
    subprocess.run(
        [command, "grade", "ann.ipynb", "--out", "out", "--from", "week3.py"], check=True
    )
    assert read_csv(tmp_path / "out/grades.csv")[0]["total"] == "2"


@pytest.mark.parametrize("words", [["handout", "out", "--solutions"], ["build"]])
def test_what_needs_the_sources_says_so(command, words):
    run = subprocess.run([command, *words], capture_output=True, text=True)
    assert run.returncode == 1
    assert "in a clone of the course" in run.stderr
