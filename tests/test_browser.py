"""The course as a student meets it: in Jupyter, under Chromium."""

import os
import re

import pytest
from playwright.sync_api import expect

import ddm_helpers as ddm
from ddm_helpers.explore.controls import Choice

from .browser import Classic, drag, setting
from .test_explorers import EXPLORERS

expect.set_options(timeout=60_000)
IMPORT = "import ddm_helpers as ddm"
# Each place and size that a layer's plotting areas have had within their widget.
WATCH = """widget => {
  window.seen = new Set();
  const look = () => {
    const origin = widget.getBoundingClientRect();
    for (const layer of widget.querySelectorAll('.ddm-panels')) {
      const boxes = [...layer.querySelectorAll(':scope > div')].map(p => p.getBoundingClientRect());
      seen.add(boxes.map(b => [b.x - origin.x, b.y - origin.y, b.width].map(Math.round)).join());
    }
    requestAnimationFrame(look);
  };
  look();
}"""


def shows(readout, control, value):
    expect(readout.locator("b")).to_contain_text(re.compile(setting(control, value)))


def try_every_control(page, name):
    readout = page.locator(".ddm-readout")
    expect(readout).to_be_visible()
    page.locator(".ddm-live").evaluate(WATCH)
    for index, control in enumerate(getattr(ddm.explore, name).controls):
        row = page.locator(".ddm-control").nth(index)
        if isinstance(control, Choice):
            for label, value in reversed(control.options.items()):
                row.get_by_role("button", name=label).click()
                shows(readout, control, value)
            continue
        for distance, value in ((-520, control.low), (520, control.high)):
            drag(page, row.locator(".noUi-handle, .ui-slider-handle"), distance, steps=8)
            shows(readout, control, value)
        page.keyboard.press("ArrowLeft")
        shows(readout, control, control.high - control.step)
    assert len(page.evaluate("[...seen]")) == 1  # the layers line up, and nothing jumps
    expect(page.locator(".ddm-saved")).to_have_count(1)
    expect(page.locator(".ddm-saved")).to_be_hidden()


class TestInOneNotebook:
    @pytest.fixture(scope="class")
    @staticmethod
    def page(lab):
        return lab.run(IMPORT)

    @pytest.mark.parametrize("name", EXPLORERS)
    def test_dragging_and_keys(self, lab, page, name):
        page.locator(".jp-Cell .cm-content").first.fill(f"ddm.explore.{name}()")
        lab.run_all()
        try_every_control(page, name)


def test_a_narrow_window_a_restart_and_the_next_day(lab):
    page = lab.run(IMPORT, "ddm.explore.accuracy_over_time()")
    saved, note = (
        page.locator(".ddm-saved"),
        page.get_by_text("run the cells from the top").locator("visible=true"),
    )
    saved.wait_for(state="attached")
    lab.do("application:toggle-left-area")
    page.set_viewport_size({"width": 600, "height": 1000})
    for part in page.locator(".widget-readout, .ddm-panels > div").all():
        expect(part).to_be_in_viewport(ratio=0.99)
    page.locator(".noUi-base").first.click()
    expect(page.get_by_role("slider", name="mu")).to_be_focused()
    expect(note).to_be_hidden()

    lab.do("docmanager:save")
    name = page.evaluate("jupyterapp.shell.currentWidget.context.path")
    for end in ("session.kernel.restart()", "shutdown()"):
        lab.run_all()
        lab.ask("pass")
        expect(page.get_by_role("slider")).to_have_count(2)
        page.evaluate(f"jupyterapp.shell.currentWidget.sessionContext.{end}")
        expect(note).to_be_visible()
        expect(page.get_by_role("slider")).to_have_count(0)

    page = lab.open(name)
    page.get_by_text("model not found").wait_for(state="attached")
    expect(page.get_by_text("model not found")).to_be_hidden()
    expect(page.get_by_role("img", name="accuracy rises")).to_be_visible()
    expect(page.get_by_text("run the cells from the top")).to_be_visible()


def test_colabs_versions_of_the_notebook_and_widgets(lab, tmp_path):
    if not (python := os.environ.get("DDM_COLAB_PYTHON")):
        pytest.skip("set DDM_COLAB_PYTHON to a Python with .ci/colab.txt installed")
    with Classic(tmp_path, python, lab.browser) as classic:
        page = classic.run(f"{IMPORT}\nddm.explore.fixed_time_paths()")
        try_every_control(page, "fixed_time_paths")


def test_a_fast_drag_drops_frames_and_an_error_is_shown(lab):
    page = lab.run(
        """
import threading
import ddm_helpers as ddm
from ddm_helpers.explore.controls import Slider
from ddm_helpers.explore.engine import explorer
from pathlib import Path
drawn = []

@explorer(Slider(name="x", low=0, high=100, step=1, start=1))
def held_up(ax, *, x):
    drawn.append(x)
    while x != 1 and not Path("dragged").exists():
        threading.Event().wait(0.01)
    ddm.plots.curves([0, 1], {"y": [0, 1 / x]}, xlabel="x", ylabel="y", ax=ax)
    return ""

held_up()"""
    )
    handle = page.locator(".noUi-handle")
    drag(page, handle, 520, steps=100)
    (lab.folder / "dragged").touch()
    expect(page.locator(".jp-OutputArea [role=status]")).to_contain_text("x = 100")
    assert int(lab.ask("print(sum(x != 1 for x in drawn))")) <= 3
    drag(page, handle, -520)
    expect(page.locator(".jp-OutputArea [role=alert]")).to_contain_text("ZeroDivisionError")


def test_only_a_slow_widget_makes_the_kernel_look_busy(lab):
    slider = """
import ipywidgets, time
slider = ipywidgets.IntSlider()
slider.observe(lambda change: time.sleep(2 * (change.new == 21)), "value")
slider"""
    page = lab.run(slider)
    page.evaluate("""() => {
      window.states = [];
      const kernel = jupyterapp.shell.currentWidget.sessionContext.session.kernel;
      kernel.iopubMessage.connect((_, {parent_header, content}) => {
        if (parent_header.msg_type === 'comm_msg' && content.execution_state)
          states.push(content.execution_state);
      });
    }""")
    for n_moves in range(1, 22):
        page.locator(".noUi-handle").press("ArrowRight")
        page.wait_for_function(f"states.filter(state => state === 'idle').length === {n_moves}")
    states = page.evaluate("states")
    assert states[-2:] == ["busy", "idle"]
    assert states.count("busy") < 21  # a plain server says it at every move


def test_a_student_works_the_first_exercise(lab):
    page = lab.open("01_evidence.ipynb")
    lab.do("notebook:run-all-cells")
    assert page.locator(".jp-OutputArea img[alt^='Target picture']").count() == 3
    editor = page.locator(".cm-content", has_text="def log_likelihood_ratio")
    for body, words in (
        ("return 2 * mu * measurements / sigma", "instead of its square"),
        ("while True: pass", "still running"),
        ("return 2 * mu * measurements / sigma**2", "passes every test"),
    ):
        editor.click()
        page.keyboard.press("Control+a")
        page.keyboard.insert_text(f"def log_likelihood_ratio(measurements, mu, sigma):\n {body}")
        lab.do("notebook:run-cell-and-select-next")
        lab.do("notebook:run-cell")
        expect(page.locator(".jp-mod-active .jp-OutputArea")).to_contain_text(words)
    assert lab.ask("print(n_readings)") == "12"  # the endless loop did not cost the kernel

    page.get_by_text("See the solution").nth(1).click()
    solution = page.locator(".jp-NotebookPanel:not(.lm-mod-hidden)", has_text="np.cumsum(log_")
    expect(solution.locator("h3", has_text="Exercise 1.2")).to_be_in_viewport()
