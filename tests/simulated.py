"""Simulated data sets whose true values are known."""

import numpy as np
import pandas as pd
from scipy.signal import lfilter

import predib


def estimate(result, quantity, group=None, lag=None):
    table = predib.summary(result)
    table = table[table.quantity == quantity]
    table = table if group is None else table[table.group == group]
    (row,) = (table if lag is None else table[table.lag == lag]).itertuples()
    return row


def covers(row, truth):
    return row.low - 1e-12 <= truth <= row.high


def autoregression(random, memory, *shape):
    kicks = random.standard_normal(shape) * np.sqrt(1 - memory**2)
    kicks[..., 0] /= np.sqrt(1 - memory**2)
    return lfilter([1], [1, -memory], kicks)


def autoregression_bits(memory, lag):
    return -np.log2(1 - memory ** (2 * lag)) / 2


def tracks(values):
    """Return an array of tracks by frames as a table, with each track somewhere else."""
    count, frames = values.shape
    return pd.DataFrame(
        {
            "track": np.repeat(np.arange(count), frames),
            "frame": np.tile(np.arange(frames), count),
            "x": (values + 50 * np.arange(count)[:, None]).ravel(),
        }
    )


def sticky_chain(random, states, stay, length):
    """Return a chain that keeps its state, or else draws any state afresh."""
    fresh = np.where(random.random(length) > stay, np.arange(length), 0)
    return random.integers(states, size=length)[np.maximum.accumulate(fresh)]


def sticky_table(states, stay):
    return stay * np.eye(states) / states + (1 - stay) / states**2


FIRING = np.array([0.02, 0.05, 0.15, 0.4])


def neuron(random, bins=8000, stay=0.8):
    """Return spikes that follow a four-level stimulus two bins late, and the stimulus."""
    levels = sticky_chain(random, 4, stay, bins)
    fired = np.flatnonzero(random.random(bins) < FIRING[np.roll(levels, 2)])
    spikes = pd.DataFrame({"time": (fired + random.random(len(fired))) / 100})
    return spikes, pd.DataFrame({"time": np.arange(bins) / 100, "level": levels})


def neuron_bits(lag, stay=0.8):
    table = np.array([FIRING, 1 - FIRING]) @ sticky_table(4, stay ** abs(lag + 2))
    return predib.DiscreteJoint(table).information


def pool_seq(random, size, loci=300, generations=(0, 7, 20, 30), depth=50, replicates=2):
    frequency = np.tile(random.uniform(0.1, 0.9, loci), (replicates, 1))
    rows, (replicate, locus) = [], np.indices(frequency.shape).reshape(2, -1)
    for generation in range(generations[-1] + 1):
        if generation in generations:
            reads = random.poisson(depth, frequency.size) + 2
            counts = random.binomial(reads, frequency.ravel())
            columns = {"locus": locus, "replicate": replicate, "generation": generation}
            rows.append(pd.DataFrame(columns | {"count": counts, "depth": reads}))
        frequency = random.binomial(size, frequency) / size
    return pd.concat(rows, ignore_index=True)


def bottles(random, size, populations=100, generations=15, census=None):
    copies, rows, census = np.full(populations, size // 2), [], census or size
    for _ in range(generations + 1):
        seen = copies if census == size else random.binomial(census, copies / size)
        rows.append(np.bincount(seen, minlength=census + 1))
        copies = random.binomial(size, copies / size)
    return pd.DataFrame(rows).rename_axis("generation").reset_index()


def pairs(random, table, count):
    past, future = np.divmod(random.choice(table.size, count, p=table.ravel()), table.shape[1])
    return pd.DataFrame({"past": [f"p{n}" for n in past], "future": [f"f{n}" for n in future]})


def reporters(random, cells=250, intrinsic=0.1, extrinsic=0.15):
    level = 1 + extrinsic * random.standard_normal((cells, 1))
    return pd.DataFrame(
        (level + intrinsic * random.standard_normal((cells, 2))) * [900, 40], columns=["cfp", "yfp"]
    )


def evolving(random, size, selection, generations, loci=1, replicates=12, depth=2000, **more):
    """Wright-Fisher populations. `selection` may be a value for each locus."""
    frequency, samples = np.full((replicates, loci), more.get("start", 0.2)), []
    replicate, locus = np.indices(frequency.shape).reshape(2, -1)
    pool, mutation, dominance = (
        more.get("pool"),
        more.get("mutation", 0),
        more.get("dominance", 0.5),
    )
    for generation in range(max(generations) + 1):
        if generation in generations:
            sampled = random.binomial(pool, frequency) / pool if pool else frequency
            labels = {"replicate": replicate, "locus": locus, "generation": generation}
            reads = {"count": random.binomial(depth, sampled).ravel(), "depth": depth}
            samples.append(pd.DataFrame(labels | reads))
        gain = 2 * selection * (dominance + (1 - 2 * dominance) * frequency)
        frequency = frequency * (1 + gain) / (1 + gain * frequency)
        frequency = random.binomial(size, frequency + mutation * (1 - 2 * frequency)) / size
    return pd.concat(samples, ignore_index=True)
