"""Bialek's normalised information plane, and the three classes of growth."""

import numpy as np
import xarray as xr

from predib.estimation.growth import growth_class
from predib.information import xlogx
from predib.joint.discrete import DiscreteJoint
from predib.labelled import quantity
from predib.models import blocks
from predib.solvers.bottleneck import bottleneck
from scripts.common import Results, over
from scripts.language.settings import Settings


def run(settings: Settings) -> Results:
    return {"language_plane": plane(settings), "language_growth": growth(settings)}


def plane(settings: Settings) -> xr.Dataset:
    """Compare states that fall into a few classes with states that each predict their own."""
    states, random = settings.states, np.random.default_rng(settings.seed)
    own = random.dirichlet(np.full(states, 0.1), states)
    tables = {
        "compressible": 0.9 * own[np.arange(states) % settings.classes] + 0.1 * own,
        "incompressible": own,
    }

    def curve(case: str) -> xr.Dataset:
        joint = DiscreteJoint(tables[case])
        found = bottleneck(joint, i_past=np.linspace(0, joint.past_entropy, 21), tolerance=1e-4)
        randomness = -xlogx(found.encoder.values).sum(axis=-1) @ joint.prior / np.log(2)
        return xr.Dataset(
            {
                "memory": quantity("point", found.i_past / joint.past_entropy, "i_past / H(past)"),
                "prediction": quantity(
                    "point", found.i_future / joint.information, "i_future / I(past; future)"
                ),
                "randomness": quantity("point", randomness, "H(code | past)", "bits"),
            }
        )

    return over("case", tables, curve)


def growth(settings: Settings) -> xr.Dataset:
    lengths, stay = 2 ** np.arange(settings.doublings + 1), settings.stay
    processes = {
        "Markov chain": blocks.markov_chain(lengths, [[stay, 1 - stay], [1 - stay, stay]]),
        "coin of unknown bias": blocks.unknown_coin(lengths),
        "Santa Fe process": blocks.santa_fe(lengths, settings.exponent),
    }

    def named(case: str) -> xr.Dataset:
        bits = processes[case]
        return xr.Dataset(
            {
                "information": quantity("length", bits, "2 H(n) - H(2 n)", "bits"),
                "growth_class": quantity(
                    (),
                    growth_class(lengths.astype(float), bits, bits),
                    "class, from the values alone",
                ),
            },
            {"length": quantity("length", lengths, "block length", "symbols")},
        )

    return over("case", processes, named)
