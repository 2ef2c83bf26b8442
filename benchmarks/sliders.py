"""Every explorer in JupyterLab, on loopback and on a slow link, against `interact` and the goals.

Name explorers in DDM_EXPLORERS, with spaces between, to time only those.
"""

import itertools
import json
import os
import random
import statistics
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path
from typing import Any, NamedTuple
from urllib.parse import urlsplit

import numpy as np

import ddm_helpers as ddm
from tests.browser import Lab
from tests.test_explorers import EXPLORERS

from .measure import Row
from .relay import relay

_FRAME = 0.017  # seconds, at 60 Hz
_NO_EXTENSION = "--ServerApp.jpserver_extensions=ddm_helpers.course.connection=False"
_BASELINE = """
%config InlineBackend.figure_format = "retina"
import matplotlib.pyplot as plt, numpy as np
from ipywidgets import interact

@interact(sigma=(0.05, 10.0, 0.05))
def baseline(sigma=3.5):
    plt.figure(figsize=(8, 6))
    plt.plot(np.random.default_rng(0).normal(0.2, sigma, (250, 10)).cumsum(axis=0))
    plt.show()

sliders = list(baseline.widget.children[:1])
finish = lambda: None
"""
# The least that any explorer could do: what it takes is Jupyter's and the browser's.
_BARE = """
from ipywidgets import HTML, FloatSlider, VBox
slider, text = FloatSlider(3.5, max=10, step=0.05), HTML("<p class='ddm-readout'>3.5</p>")
slider.observe(lambda c: setattr(text, "value", f"<p class='ddm-readout'>{c.new}</p>"), "value")
VBox([slider, text])
"""
_EXPLORER = """
import ddm_helpers as ddm
from ddm_helpers.explore.engine import live
ddm.explore.{}()
panel = list(live.values())[-1]
sliders, finish = list(panel.controls.values()), panel.move
"""
# Moves the first slider to and fro in the kernel. `finish` draws a value that was put off.
_KERNEL_MOVES = """
import json, time
def moves(values, n):
    for slider, value in zip(sliders, values):
        slider.value = value
    first, start, times = sliders[0], sliders[0].value, []
    step = first.step if start < (first.min + first.max) / 2 else -first.step
    for index in range(1, n + 1):
        began = time.process_time()
        first.value = start + step * (index % 2)
        finish()
        times.append(time.process_time() - began)
    return times
"""
# Notes the time of the last input that moved the slider, when the last picture got into the page,
# and the start of the frame that paints it. `frames` has the screen's ticks for both.
_WATCH = """() => {
  const area = [...document.querySelectorAll('.jp-Cell-outputArea')].at(-1);
  const picture = () => area.querySelector('.ddm-readout') ?? area.querySelector('img');
  window.last = {input: performance.now(), arrived: 0, painted: 0, pictures: 0, frames: {}};
  let before, value, touched;
  for (const kind of ['keydown', 'mousedown', 'mousemove'])
    window.addEventListener(kind, () => touched = performance.now(), true);
  window.watcher?.disconnect();
  window.watcher = new MutationObserver(async () => {
    const now = area.querySelector('.widget-readout')?.textContent;
    if (value && now !== value && touched) {
      last.input = touched;
      requestAnimationFrame(tick => last.frames.handle = tick);
    }
    value = now;
    if (!picture() || picture() === before) return;
    before = picture();
    await before.decode?.().catch(() => {});
    last.arrived = performance.now();
    last.frames.picture = await new Promise(requestAnimationFrame);
    last.painted = performance.now();
    last.pictures++;
  });
  watcher.observe(area, {subtree: true, childList: true});
}"""
_RUN = f"""async () => {{
  ({_WATCH})();
  await jupyterapp.commands.execute('notebook:run-cell');
}}"""
# Seconds from the input, once a new picture has stood for `quiet` ms. The waits are random, so
# that the next input falls anywhere between two frames.
_ANSWER = """async ([seen, quiet]) => {
  const began = performance.now();
  const waiting = () => last.pictures === seen || last.painted < last.input;
  while (waiting() || performance.now() - last.painted < quiet) {
    if (performance.now() - began > 20000) throw new Error('No new picture');
    await new Promise(later => setTimeout(later, 30 + 17 * Math.random()));
  }
  const behind = Math.round((last.frames.picture - last.frames.handle) * 60 / 1000);
  return [...[last.arrived, last.painted].map(time => (time - last.input) / 1000), behind];
}"""


class Answer(NamedTuple):
    """Seconds until a picture is in the page, and until the frame that paints it."""

    arrived: float
    painted: float
    frames_behind: float  # the slider's own handle


def _new_notebook(lab: Lab) -> None:
    """With the libraries loaded, as they are by the time that a lesson gets to an explorer."""
    lab.run("import scipy.special, pandas, matplotlib.pyplot, ipywidgets", _KERNEL_MOVES)
    lab.do("notebook:insert-cell-below")


def _open(lab: Lab, code: str) -> float:
    """Seconds from running the cell to its picture."""
    lab.do("notebook:clear-cell-output")
    lab.page.locator(".jp-mod-active .cm-content").fill(code)
    lab.page.evaluate(_RUN)
    return Answer(*lab.page.evaluate(_ANSWER, [0, 100])).painted


def _first_picture(lab: Lab, code: str, n_kernels: int = 3) -> float:
    """The median over new kernels. The last stays open."""
    times = []
    for _ in range(n_kernels):
        _new_notebook(lab)
        times.append(_open(lab, code))
    return statistics.median(times)


def _kernel(lab: Lab, values: Any, n: int) -> float:
    return statistics.median(json.loads(lab.ask(f"print(json.dumps(moves({list(values)}, {n})))")))


def _hands(lab: Lab, quiet: int, *, rounds: int = 3, clicks: bool = True) -> dict[str, Answer]:
    """The median answer to a key, to a click, and to the last value of a drag."""
    page, track = lab.page, lab.page.locator(".noUi-base").first.bounding_box()
    times: dict[str, list[list[float]]] = {"key": [], "click": [], "drag": []}

    def point(share: float) -> None:
        page.mouse.move(track["x"] + share * track["width"], track["y"] + track["height"] / 2)

    def drag(end: float) -> None:
        handle = page.locator(".noUi-handle").first.bounding_box()
        point(start := (handle["x"] + handle["width"] / 2 - track["x"]) / track["width"])
        page.mouse.down()
        for step in range(1, 21):  # Chromium gives a page one move per frame: a third of a second
            point(start + (end - start) * step / 20)
        page.mouse.up()

    def click(share: float) -> None:
        point(share)
        page.wait_for_timeout(30 + 17 * random.random())  # as a hand does; a move ends at a frame
        page.mouse.down()
        page.mouse.up()

    def timed(kind: str, act: Any, *arguments: Any) -> None:
        seen = page.evaluate("last.pictures")
        act(*arguments)
        # noUiSlider ignores the pointer for 300 ms after a click.
        times[kind].append(page.evaluate(_ANSWER, [seen, {"key": 50}.get(kind, quiet)]))

    page.locator(".noUi-handle").first.focus()
    for key in ["ArrowRight", "ArrowLeft"] * 4 * rounds:
        timed("key", page.keyboard.press, key)
    for share in (0.25, 0.95, 0.5) * rounds * clicks:
        timed("click", click, share)
    for end in (0.2, 0.8, 0.4) * rounds:
        timed("drag", drag, end)
    return {k: Answer(*np.median(some, axis=0).tolist()) for k, some in times.items() if some}


def _on_a_slow_link(lab: Lab, cells: dict[str, str]) -> dict[str, dict[str, Answer]]:
    direct, times = lab.url, {}
    with relay(urlsplit(direct).port) as link:
        lab.url = f"http://127.0.0.1:{link.port}"
        _new_notebook(lab)
        link.delay, link.rate = 0.05, 5e6
        for name, code in cells.items():
            _open(lab, code)
            times[name] = _hands(lab, 4000 if name == "interact" else 400, rounds=1, clicks=False)
    lab.url = direct
    return times


def _loopback(name: str, ours: dict[str, Answer], baseline: dict[str, Answer]) -> Iterator[Row]:
    for kind, (arrived, painted, behind) in ours.items():
        note = f"in the page at {1000 * arrived:.0f} ms; frames behind the handle: {behind:g}; "
        note += f"interact {1000 * baseline[kind].painted:.0f} ms"
        yield Row(f"{name}: {kind}, loopback", painted, "a frame", _FRAME, 1, note)


def rows() -> Iterator[Row]:
    names = os.environ.get("DDM_EXPLORERS", "").split() or EXPLORERS
    cells = {"interact": _BASELINE} | {name: _EXPLORER.format(name) for name in names}
    with tempfile.TemporaryDirectory() as folder, Lab(Path(folder)) as lab:
        slow = _on_a_slow_link(lab, cells)
        first, near, far = _first_picture(lab, _BASELINE, 7), _hands(lab, 600), slow["interact"]
        kernel = _kernel(lab, [], 10)
        _open(lab, _BARE)
        yield from _loopback("A slider that only changes a label", _hands(lab, 350), near)
        for name in names:
            yield Row(
                f"{name}: first picture", _first_picture(lab, cells[name]), "interact", first, 1
            )
            yield from _loopback(name, _hands(lab, 350), near)
            for kind, goal in (("key", 0.15), ("drag", 0.25)):
                what, ours = f"{name}: {kind}, 100 ms and 5 Mbit/s", slow[name][kind].painted
                note = f"interact {1000 * far[kind].painted:.0f} ms"
                yield Row(what, ours, "goal", goal, 1, note)
            controls = getattr(ddm.explore, name).controls
            moved = _kernel(lab, [c.start for c in controls], 20)
            note = f"interact {1000 * kernel:.0f} ms"
            yield Row(f"{name}: kernel CPU", moved, "goal", 0.005, 1, note)
            corners = {
                c: _kernel(lab, c, 4) for c in itertools.product(*[c.ends for c in controls])
            }
            worst = max(corners, key=corners.__getitem__)
            where = ", ".join(
                f"{c.name} {c.label(v)}" for c, v in zip(controls, worst, strict=True)
            )
            yield Row(
                f"{name}: kernel CPU, slowest corner", corners[worst], "interact", kernel, 2, where
            )
    plain = [sys.executable, "-m", "jupyterlab", "--allow-root", _NO_EXTENSION]
    with tempfile.TemporaryDirectory() as folder, Lab(Path(folder), command=plain) as lab:
        _first_picture(lab, cells[names[0]], 1)
        yield from _loopback(f"{names[0]}, without our server extension", _hands(lab, 350), near)
