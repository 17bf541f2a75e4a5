"""Accuracy and speed of the information estimate, against other estimates and packages."""

import tempfile
import warnings
from functools import partial
from pathlib import Path

import numpy as np
import pandas as pd
from dca import DynamicalComponentsAnalysis
from ennemi import estimate_mi
from ennemi._entropy_estimators import _estimate_single_mi
from scipy import stats

import predib
from benchmarks.measure import cpu_seconds, header, python, row
from tests import signals, simulated

SAMPLES, SEEDS, LAGS = 10_000, range(100, 103), [*range(1, 21)]
FEW = [1, 5, 10, 20]


def kraskov(past, future):
    """ennemi's estimate, on standardised columns with ties broken. Its public call takes one."""
    jitter = partial(np.random.default_rng(0).normal, 0, 1e-10)
    sides = [side / side.std(axis=0) + jitter(side.shape) for side in (past, future)]
    return max(_estimate_single_mi(*sides), 0) / np.log(2)


def accuracy():
    header("Signals", "Kinds", "Mean error", "Within a tenth", "Gaussian's error", "Kraskov's")
    for name, family in {"developed on": signals.FAMILY, "not tuned to": signals.UNSEEN}.items():
        errors, exact, others = [], [], []
        for make in family.values():
            for seed in SEEDS:
                past, future, bits = make(np.random.default_rng(seed), SAMPLES)
                joint = predib.SampleJoint(past, future)
                errors.append(abs(joint.information - bits))
                exact.append(bits)
            # The slow rivals get the last seed only.
            others.append(abs(np.r_[joint.gaussian.value, kraskov(past, future)] - bits))
        within = np.mean(np.array(errors) < 0.1 * np.array(exact))
        rivals = (f"{each:.2f}" for each in np.mean(others, axis=0))
        row(name, len(family), f"{np.mean(errors):.3f}", f"{within:.0%}", *rivals)


def by_lag(values, window=1, lags=LAGS):
    tracks = predib.Tracks(values)
    return [tracks.joint(lag, window).interval for lag in lags]


def ennemi(values):
    return estimate_mi(values, values, LAGS, max_threads=1)


def ennemi_of_windows(values, lags):
    windows = np.hstack([values[:-1], values[1:]])
    return [kraskov(windows[: -lag - 1], windows[lag + 1 :]) for lag in lags]


def dca(values):
    return DynamicalComponentsAnalysis(d=3, T=1).fit(values).score()


def speed():
    header("Task", "predib, s", "Peer", "Peer, s", "Ratio")
    random = np.random.default_rng(0)
    slow = [simulated.autoregression(random, memory, 20_000) for memory in (0.95, 0.9, 0.8)]
    channels = np.c_[*slow, random.standard_normal((20_000, 297))] @ stats.ortho_group.rvs(
        300, random_state=random
    )
    gaussian = simulated.autoregression(random, 0.95, 2, 100_000).T
    folded = np.c_[*(signals.folded_path(random, 100_000)[0] for _ in "xy")]
    by_lag(folded[:2000, 0])  # compiles
    for name, values in {"Gaussian": gaussian, "folded": folded}.items():
        compare(f"{name}, 1 column, 20 lags", by_lag, "ennemi", ennemi, values[:, 0])
        ours, theirs = partial(by_lag, window=2, lags=FEW), partial(ennemi_of_windows, lags=FEW)
        compare(f"{name}, 2 columns, window 2, 4 lags", ours, "ennemi", theirs, values)
    dca(channels[:1000, :5])  # imports
    compare("300 channels by 20,000", partial(by_lag, lags=[1]), "DCA", dca, channels)


def compare(task, ours, peer, theirs, values):
    own, other = (cpu_seconds(partial(each, values))[1] for each in (ours, theirs))
    row(task, f"{own:.2f}", peer, f"{other:.1f}", f"{other / own:.1f}")


def million_rows(folder):
    header("A million rows of x and y", "s", "/ pandas' read", "Peak, MB")
    random, path = np.random.default_rng(1), folder / "tracks.csv"
    for name, form in {"Gaussian": np.asarray, "skewed": np.exp}.items():
        x, y = form(simulated.autoregression(random, 0.95, 2, 10**6))
        pd.DataFrame({"frame": range(10**6), "x": x, "y": y}).to_csv(path, index=False)
        pandas = cpu_seconds(partial(pd.read_csv, path), 3)[1]
        for task, kind in {"read_tracks": (), "study": ("trajectory",)}.items():
            seconds = cpu_seconds(partial(getattr(predib, task), path, *kind), 3)[1]
            peak = python(f"import predib; predib.{task}({str(path)!r}, *{kind})").megabytes
            row(f"{name}, {task}", f"{seconds:.2f}", f"{seconds / pandas:.1f}", f"{peak:.0f}")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch, warnings.catch_warnings(action="ignore"):
        million_rows(Path(scratch))
        speed()
        accuracy()
