"""Time and memory of each kind of study, as a library call, a command and a Snakemake target."""

import argparse
import os
import sys
import tempfile
from functools import partial
from pathlib import Path

import numpy as np
import pandas as pd
import yaml
from scipy import sparse

import predib
from benchmarks import cases
from benchmarks.measure import cpu_seconds, header, python, row, run
from predib.estimation import noise
from tests import simulated

PREDIB = str(Path(sys.executable).with_name("predib"))
LAGS = list(range(1, 21))


def prose(random, words):
    """Return Moby Dick if it is at hand, or else words drawn from a chain with Zipf's law."""
    book = Path(os.environ.get("PREDIB_DATA", ""), "text/moby_dick.txt")
    if book.exists():
        lines = book.read_text(encoding="utf-8-sig").splitlines()[100:-400]
        return "\n".join(lines * (words // 200_000))
    vocabulary = np.array(["".join(random.choice([*"etaoinshrdlu"], 5)) for _ in range(5000)])
    ranks = (5000 ** random.random(words)).astype(int) - 1
    return " ".join(vocabulary[(ranks + 7 * (np.roll(ranks, 1) % 4)) % 5000])


def write_input(kind, times, folder, random):
    """Write an input of `times` the usual size, and return its path, size and options."""
    path, options = folder / "input.csv", {}
    if kind == "trajectory":
        data = pd.DataFrame(simulated.autoregression(random, 0.95, 2, 100_000 * times).T)
        data, options = data.set_axis(["x", "y"], axis=1), {"lags": LAGS}
    elif kind == "spikes":
        data, stimulus = simulated.neuron(random, 100_000 * times)
        data = data.assign(unit=random.integers(10, size=len(data)))
        stimulus.to_csv(folder / "stimulus.csv", index=False)
        options = {"stimulus": str(folder / "stimulus.csv")}
    elif kind == "alleles":
        data = simulated.pool_seq(random, 300, loci=15_000 * times)
    elif kind == "table":
        data = simulated.pairs(random, simulated.sticky_table(40, 0.3), 100_000 * times)
    elif kind == "two_reporter":
        data = simulated.reporters(random, 4_000 * times)
    elif kind == "documents":
        sparse.save_npz(path := folder / "input.npz", cases.topics(2_000 * times, 5_000, 10, 80))
        return path, f"{2_000 * times:,} documents", options
    else:
        (path := folder / "input.txt").write_text(prose(random, 200_000 * times), encoding="utf-8")
        return path, f"{path.stat().st_size / 1e6:.1f} MB", options
    data.to_csv(path, index=False)
    return path, f"{len(data):,} rows", options


def studies(folder, kinds):
    header("Kind", "Input", "Library, s", "Command, s", "Snakemake, s", "Peak, MB")
    for kind in kinds:
        for times in 1, 10:
            path, size, options = write_input(kind, times, folder, np.random.default_rng(times))
            library = python(
                "import predib, time; start = time.perf_counter()\n"
                f"predib.study({str(path)!r}, {kind!r}, **{options})\n"
                "print(time.perf_counter() - start)"
            )
            flags = [
                str(word)
                for key, value in options.items()
                for word in (f"--{key}", *np.ravel(value))
            ]
            command = run(PREDIB, "study", str(path), "--kind", kind, *flags, cwd=folder)
            entry = {"kind": kind, "path": str(path)} | options
            (folder / "study.yaml").write_text(yaml.safe_dump({"studies": {"s": entry}}))
            target = run(PREDIB, "run", "studies", "--configfile", "study.yaml", cwd=folder)
            seconds = (f"{each:.1f}" for each in (float(library.output), command.wall, target.wall))
            row(kind, size, *seconds, f"{command.megabytes:.0f}")


def against_a_loop():
    header("Task", "predib, s", "Baseline", "Baseline, s", "predib / baseline")
    random = np.random.default_rng(0)
    cells = simulated.reporters(random).to_numpy()

    def one_draw():
        c, y = cells[random.integers(len(cells), size=len(cells))].T
        c, y = c / c.mean(), y / y.mean()
        return np.mean((c - y) ** 2) / 2, np.mean(c * y) - 1

    _, ours = cpu_seconds(lambda: noise.bootstrap(cells, 100_000, random), 3)
    _, theirs = cpu_seconds(lambda: [one_draw() for _ in range(100_000)])
    row(
        "100,000 resamples of 250 cells",
        f"{ours:.2f}",
        "a loop over draws",
        f"{theirs:.2f}",
        f"1 / {theirs / ours:.0f}",
    )


def experiments(folder):
    header("Files of 20,000 rows", "Command, s", "Peak, MB")
    for count in 10, 100:
        (mice := folder / f"mice{count}").mkdir()
        for number in range(count):
            path = simulated.autoregression(np.random.default_rng(number), 0.9, 2, 20_000)
            name = f"{('wt', 'ko')[number % 2]}_{number}.csv"
            pd.DataFrame(path.T, columns=["x", "y"]).to_csv(mice / name, index=False)
        cost = run(
            PREDIB, "study", str(mice), "--kind", "trajectory", "--lags", "1", "5", cwd=folder
        )
        row(count, f"{cost.wall:.1f}", f"{cost.megabytes:.0f}")


def oscillators(count):
    return {"zeta": np.geomspace(0.4, 3, count // 50), "lag": np.geomspace(0.2, 9, 50)}


def population(size, lag):
    return predib.WrightFisher(size, 0.5, 1).joint(lag)


def topics(rows):
    return predib.DiscreteJoint(cases.topics(rows, 100, 5, 50))


# What is timed and what its size counts; the usual size; the call.
CALLS = {
    "Oscillator.sample: samples": (10**5, lambda n: predib.Oscillator(0.7).sample(n, 0.1)),
    "transferability: encoders": (4000, lambda n: predib.transferability(*oscillators(n).values())),
    "GeneralizedLangevin.joint: steps": (50, lambda n: predib.GeneralizedLangevin(0.4).joint(2, n)),
    "WrightFisher.joint at lag 20: size": (150, lambda n: population(n, 20)),
    "a whole curve with 6 clusters: states": (
        60,
        lambda n: predib.bottleneck(population(n, 3), clusters=6),
    ),
    "partition into 5: rows": (2000, lambda n: predib.partition(topics(n), 5)),
    "agglomerate: rows": (150, lambda n: predib.agglomerate(topics(n))),
    "sweep of oscillators: cells": (
        200,
        lambda n: predib.sweep(predib.Oscillator, oscillators(n), beta=5),
    ),
    "TwoReporters.simulate: cells": (4000, lambda n: predib.TwoReporters(5, 100).simulate(n)),
    "LinearSensor.simulate: cells": (4000, lambda n: predib.LinearSensor(2).simulate(2, 1, n)),
}


def models():
    header("Library call: what its size counts", "Size", "s", "s at ten times the size")
    for name, (size, call) in CALLS.items():
        call(size)
        row(
            name,
            f"{size:,}",
            *(f"{cpu_seconds(partial(call, n))[1]:.2f}" for n in (size, 10 * size)),
        )


def start_up():
    header("Start-up", "s")
    for name, cost in {
        "python, doing nothing": lambda: python("pass"),
        "import predib": lambda: python("import predib"),
        "predib --help": lambda: run(PREDIB, "--help"),
        "predib study --help": lambda: run(PREDIB, "study", "--help"),
    }.items():
        row(name, f"{min(cost().wall for _ in range(5)):.2f}")


if __name__ == "__main__":
    kinds = [
        "trajectory",
        "spikes",
        "alleles",
        "table",
        "two_reporter",
        "text",
        "documents",
        "sequence",
    ]
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--kinds", nargs="+", choices=kinds, help="time only these studies")
    chosen = parser.parse_args().kinds
    with tempfile.TemporaryDirectory() as scratch:
        if not chosen:
            start_up()
            models()
            against_a_loop()
            experiments(Path(scratch))
        studies(Path(scratch), chosen or kinds)
