"""What is worth remembering of a frequency under the fitted model, and the paper's map."""

from functools import cache

import numpy as np
import pandas as pd
import xarray as xr

from predib.estimation.selection import Model
from predib.labelled import known, quantity
from predib.models.wright_fisher import WrightFisher
from predib.solvers.discrete.hard import partition
from predib.solvers.evaluation import evaluate
from predib.studies.record import Record

# Larger populations are modelled by the diffusion kernel on this many intervals.
GRID = 200
ALIKE = 0.1  # starting frequencies this close differ mostly by sampling
MAP_SIZE = 60


def classes(
    fitted: Model, advantage: float, start: pd.Series, span: float, clusters: int, record: Record
) -> dict[str, xr.Variable]:
    """Return the classes that best predict over the longest span seen, and how they fade."""
    selection, size = float(np.expm1(advantage)), max(round(1 / max(fitted.drift, 1e-9)), 2)
    if size > GRID and size * abs(selection) > GRID:
        size = max(int(GRID / abs(selection)), 2)
        record.note(f"The classes are for {size:,} gene copies, the most that their grid resolves.")
    scaled = size, size * fitted.mutation, size * selection
    model = WrightFisher(*scaled) if size <= GRID else WrightFisher(*scaled, "diffusion", GRID)
    states, horizon = len(model.frequencies), max(round(span), 1)
    prior = np.bincount(np.rint(start.index * (states - 1)).astype(int), start, states)
    if np.count_nonzero(prior) < clusters or np.ptp(start.index) < ALIKE:
        # Populations that start alike have nothing to remember until they have drifted apart.
        wait = max(horizon // 2, 1)
        prior = prior @ model.propagator(wait)
        record.note(
            f"All start alike, so the classes are of the frequencies {wait} generations on."
        )
    best = partition(model.joint(horizon, prior), clusters)
    memory = 4 / (1 / size + abs(selection) / 4)
    lags = np.unique(np.rint(np.r_[np.geomspace(1, max(memory, horizon), 16), horizon]).astype(int))
    joints = [model.joint(lag, prior) for lag in lags]
    kept = [evaluate(best.encoder, joint).i_future.item() for joint in joints]
    for label in range(best.codes.item()):
        members = model.frequencies[(best.labels == label) & (prior > 0)]
        record.add(
            "class_share",
            prior[best.labels == label].sum() / prior.sum(),
            "1",
            f"{members.min():.3g} to {members.max():.3g}",
        )
    for lag, bits in zip(lags, kept, strict=True):
        record.add("class_information", bits, "bits", lag=lag)
    return {
        "frequency": quantity("frequency", model.frequencies, "allele frequency"),
        "prior": quantity("frequency", prior / prior.sum(), "share of the starting frequencies"),
        "frequency_class": quantity("frequency", best.labels, "class that it belongs to"),
        "lag": quantity("lag", lags, "lag", "generations"),
        **known("lag", i_future=kept, information=[joint.information for joint in joints]),
    }


@cache
def _bits(n_mu: float, n_s: float) -> float:
    return WrightFisher(MAP_SIZE, n_mu, n_s, "diffusion").joint(1).information


def the_papers_map() -> dict[str, xr.Variable]:
    n_mu, n_s = np.geomspace(0.01, 20, 9), np.geomspace(0.1, 50, 9)
    bits = [[_bits(mutation, selection) for selection in n_s] for mutation in n_mu]
    return {
        "n_mu": quantity("n_mu", n_mu, "gene copies times the mutation rate"),
        "n_s": quantity("n_s", n_s, "gene copies times the strength of selection"),
        "map": quantity(
            ("n_mu", "n_s"), bits, f"one generation's information, of {MAP_SIZE} copies", "bits"
        ),
    }
