"""Each condition's best code, applied to every condition, on data that it was not learnt from."""

from typing import Any

import numpy as np
import pandas as pd
import xarray as xr

from predib.errors import InputError
from predib.information import Array
from predib.joint.sample import SampleJoint
from predib.labelled import quantity
from predib.recordings.counts import CountTable
from predib.recordings.recording import Recording
from predib.recordings.tracks import Tracks
from predib.solvers import sample
from predib.studies.design.averages import interval, spread_of
from predib.studies.design.options import Transferring
from predib.studies.record import Record

KEPT_PAIRS, MOST_PAIRS = 20_000, 200_000  # of one replicate, and of all together
MOST_COORDINATES, MOST_LABELS, MOST_CONDITIONS = 32, 32, 8
STRETCHES = 8  # stand in for the replicates of a condition that has one
FOLDS, MOST_UNITS = 5, 20


def pairs_of(
    recording: Recording, result: xr.Dataset, options: Transferring
) -> pd.DataFrame | None:
    """Return some pairs of past and future at the first lag, if they are narrow enough to keep."""
    if isinstance(recording, CountTable) and max(recording.counts.shape) <= MOST_LABELS:
        counts = recording.counts.toarray().astype(np.int64)
        random = np.random.default_rng(0)
        if counts.sum() > KEPT_PAIRS:
            counts = random.multinomial(KEPT_PAIRS, counts.ravel() / counts.sum()).reshape(
                counts.shape
            )
        past, future = np.divmod(
            random.permutation(np.repeat(range(counts.size), counts.ravel())), counts.shape[1]
        )
        labels = np.array(recording.past, str)[past], np.array(recording.future, str)[future]
        return pd.DataFrame({"past0": labels[0], "future0": labels[1]})
    if (
        not isinstance(recording, Tracks)
        or result.sizes["age"] * result.sizes["column"] > MOST_COORDINATES
    ):
        return None
    joint = recording.readings(dict(options)["signal"])[0].joint(
        int(result.lag[0]), result.sizes["age"]
    )
    rows = slice(None, None, 1 + len(joint.past) // KEPT_PAIRS)
    columns = {
        f"{side}{at}": (column - np.median(column)).astype(np.float32)
        for side, values in {"past": joint.past, "future": joint.future}.items()
        for at, column in enumerate(values[rows].T)
    }
    return pd.DataFrame(columns).assign(lag=int(result.lag[0]), signal=result.signal)


def transfer(
    pairs: pd.DataFrame, names: list[str], options: Transferring, record: Record
) -> dict[str, xr.Variable]:
    is_alike = all(pairs[key].nunique() == 1 for key in ("lag", "signal") if key in pairs)
    if (
        len(names) > MOST_CONDITIONS
        or set(pairs.condition) != set(names)
        or not is_alike
        or pairs.isna().any(axis=None)
    ):
        record.note(
            f"No codes are exchanged: that needs at most {MOST_CONDITIONS} conditions, with the "
            f"same signal of at most {MOST_COORDINATES} coordinates or {MOST_LABELS} labels."
        )
        return {}
    lag = pairs.lag.iloc[0] if "lag" in pairs else np.nan
    if "lag" not in pairs:
        pairs = pairs.assign(
            **{key: pd.factorize(pairs[key], sort=True)[0] for key in ("past0", "future0")}
        )
    try:
        units = [_units(pairs[pairs.condition == name]) for name in names]
        scores = _scores(units, options.budget, getattr(options, "clusters", None))
    except InputError as error:
        record.note(f"No codes are exchanged: {error}.")
        return {}
    kept = np.array([[each.mean() for each in row] for row in scores])
    for source, row in enumerate(scores):
        for target, each in enumerate(row):
            found = interval(each.mean(), _spreads(each, source == target))
            record.add(
                "transferred_information", found, "bits", f"{names[source]} to {names[target]}", lag
            )
    for source, row in enumerate(scores if kept.trace() > 0 else ()):
        q = kept[source].sum() / kept.trace()
        # Q is a ratio of sums over the same units, so each unit's two terms err together.
        spreads = [
            spread_of((each.mean(axis=0) - q * scores[at][at].mean(axis=0)) / kept.trace())
            for at, each in enumerate(row)
        ]
        away = [each.mean(axis=1) for at, each in enumerate(row) if at != source]
        spreads.append(_jackknife(np.sum(away, axis=0) / kept.trace()))
        record.add("transferability", interval(q, spreads), "1", names[source], lag)
    record.note(f"Codes are exchanged at a `budget` of {options.budget:g}, in bits at home.")
    return {
        "source": quantity("source", names, "condition that a code was learnt in"),
        "transferred": quantity(("source", "condition"), kept, "i_future, held out", "bits"),
    }


def _units(pairs: pd.DataFrame) -> list[pd.DataFrame]:
    """Return a condition's replicates, gathered if they are many, or else stretches of its one."""
    unit = pd.factorize(pairs.replicate)[0] % MOST_UNITS
    if not unit.any():
        unit = np.arange(len(pairs)) * STRETCHES // len(pairs)
    return [own for _, own in pairs.groupby(unit)]


def _scores(units: list[list[pd.DataFrame]], budget: float, clusters: Any) -> list[list[Array]]:
    """Return by source and target the i_future of each fold's code (rows) in each unit."""
    targets = [[_joint([unit]) for unit in own] for own in units]
    scores = []
    for source, own in enumerate(units):
        folds = min(FOLDS, len(own))
        rests = (
            [unit for at, unit in enumerate(own) if at % folds != fold] for fold in range(folds)
        )
        codes = [sample.learnt(_joint(rest), budget, clusters) for rest in rests]
        row = [
            np.array(
                [[sample.evaluate(codes[at % folds], unit)[1] for at, unit in enumerate(joints)]]
            )
            if target == source
            else np.array([[sample.evaluate(code, unit)[1] for unit in joints] for code in codes])
            for target, joints in enumerate(targets)
        ]
        scores.append(row)
    return scores


def _joint(units: list[pd.DataFrame]) -> SampleJoint:
    pairs = pd.concat(units)
    pairs = pairs[:: 1 + len(pairs) // KEPT_PAIRS]
    return SampleJoint(pairs.filter(like="past"), pairs.filter(like="future"))


def _spreads(scores: Array, is_home: bool) -> list[tuple[float, float]]:
    return [spread_of(scores.mean(axis=0)), *([] if is_home else [_jackknife(scores.mean(axis=1))])]


def _jackknife(left_out: Array) -> tuple[float, float]:
    return (len(left_out) - 1) * float(left_out.var()), len(left_out) - 1
