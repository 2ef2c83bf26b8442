"""Group fits: how they grow with the class, and beside HSSM if DDM_HSSM_PYTHON names its Python.

HSSM needs an environment of its own (pip install hssm==0.3.0 "matplotlib<3.11"), and many minutes.
"""

import json
import os
import subprocess
import tempfile
from collections.abc import Iterator
from functools import partial
from pathlib import Path

import numpy as np
import pandas as pd

import ddm_helpers as ddm
from tests.guessers import BY_BLOCK, a_class

from .measure import Row, peak_memory, seconds


def _against_hssm(python: str) -> Row:
    trials = ddm.data.patients()
    ours = partial(ddm.fit_group, trials, by={"drift": "stim"}, bound="theta", quiet=True)
    with tempfile.TemporaryDirectory() as folder:
        trials.to_csv(path := Path(folder, "trials.csv"), index=False)
        command = [python, Path(__file__).with_name("hssm_peer.py"), path]
        peer = json.loads(subprocess.check_output(command, text=True).splitlines()[-1])
    means = ours().params
    gaps = {name: (means[name] - mean) / sd for name, (mean, sd) in peer["posterior"].items()}
    note = "posterior deviations apart: " + ", ".join(f"{n} {z:+.2f}" for n, z in gaps.items())
    return Row("fit_group, 14 patients", seconds(ours), "HSSM", peer["seconds"], 100, note)


def _mean_times(trials: pd.DataFrame) -> pd.Series:
    return trials.groupby("subject").rt.mean()


def rows() -> Iterator[Row]:
    rng = np.random.default_rng(0)
    for n_people, n_trials in ((15, 60), (120, 60), (120, 300), (1200, 60)):
        trials = a_class(n_people, n_trials, rng, guessing=True)[0]
        ours = partial(ddm.fit_group, trials, by=BY_BLOCK, quiet=True)
        apart = partial(ddm.fit, trials, by=BY_BLOCK, each="subject", quiet=True)
        what = f"fit_group, {n_people:,} people, {n_trials} trials a block"
        note = peak_memory(ours) if n_trials == 60 else ""
        yield Row(
            what, seconds(ours, least=1), "separate fits", seconds(apart, least=1), None, note
        )
        yield Row(
            f"screen, {len(trials):,} trials",
            seconds(partial(ddm.screen, trials)),
            "a groupby",
            seconds(partial(_mean_times, trials)),
        )
    if python := os.environ.get("DDM_HSSM_PYTHON"):
        yield _against_hssm(python)
