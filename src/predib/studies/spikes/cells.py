"""One cell's spikes, and what the stimulus's past and future say about them."""

from dataclasses import dataclass, replace
from functools import reduce
from typing import Self

import numpy as np

from predib.estimation import discrete
from predib.estimation.drives import Dictionary
from predib.estimation.tally import Tallied, tally

COUNT_LEVELS = 3  # of spike counts above 0
# Drives are counted in steps of this many standard deviations, which blurs 0.3% of their variance.
STEP, LOWEST, HIGHEST = 0.2, -4, 8
ENOUGH_BINS = 20_000  # for such steps; with fewer, the steps are wider
CLEARLY_RICHER = 1.03  # or else the linear drive is kept, which groups can combine without loss
RECENT, FAINT = 30, 0.005  # bins; older ones are searched if they have so much of the peak's power
FINE = 16  # steps in a standard deviation, in which a drive is stored


@dataclass(frozen=True)
class Tuning:
    past: Tallied
    level: np.ndarray  # of the past's drive in each bin
    log_odds: np.ndarray  # ln p(symbol | level) / p(symbol), by symbol and level
    future: Tallied
    future_drive: np.ndarray
    latency: int | None  # in bins, if the cell clearly follows the stimulus

    @classmethod
    def of(
        cls, symbol: np.ndarray, block: np.ndarray, dictionary: Dictionary, horizon: int
    ) -> Self:
        found, now = dictionary.covariances(symbol), -dictionary.lags[0]

        def best(*stretches: slice) -> tuple[Tallied, np.ndarray, np.ndarray, np.ndarray]:
            return _best(
                symbol,
                block,
                [drive for lags in stretches for drive in dictionary.drives(*found, lags)],
            )

        strengths = (found[0].sum(axis=0)[: now + 1] ** 2).sum(axis=1)
        peak = int(strengths.argmax())
        # A slow stimulus has few independent samples, so a long stretch is easily overfitted.
        recent = slice(max(now - RECENT, 0), now + 1)
        is_old = strengths[: recent.start].max(initial=0) > FAINT * strengths[peak]
        past, level, counts, _ = best(recent, slice(now + 1)) if is_old else best(recent)
        future, _, _, drive = best(ahead := slice(now + horizon, None))
        # Folds that learn from each other err together, which an interval alone would not show.
        past = replace(past, may_be_chance=not dictionary.stands_out(*found, slice(now + 1)))
        future = replace(future, may_be_chance=not dictionary.stands_out(*found, ahead))
        table = counts.sum(axis=0) + 1e-3 * counts.sum(axis=(0, 2))[:, None] / counts.sum() + 1e-12
        log_odds = np.log(
            table / table.sum(axis=0) / table.sum(axis=1, keepdims=True) * table.sum()
        )
        latency = int(now - peak) if past.estimate.low > 0 else None
        stored = np.rint(FINE * drive).clip(-127, 127).astype(np.int8)
        return cls(past, level, log_odds.astype(np.float32), future, stored, latency)


def symbols(counts: np.ndarray, is_observed: np.ndarray) -> np.ndarray:
    """Return a few levels of the spike count in each bin, and -1 where it was not observed."""
    symbol = np.where(is_observed, np.int8(0), np.int8(-1))
    if (has_spikes := is_observed & (counts > 0)).any():
        symbol[has_spikes] = 1 + discrete.levels(counts[has_spikes], COUNT_LEVELS)
    return symbol


def _best(
    symbol: np.ndarray, block: np.ndarray, drives: list[np.ndarray]
) -> tuple[Tallied, np.ndarray, np.ndarray, np.ndarray]:
    found, step = [], STEP * np.clip(ENOUGH_BINS / len(symbol), 1, 81) ** 0.25
    for drive in drives:
        level = ((drive.clip(LOWEST, HIGHEST) - LOWEST) / np.float32(step)).astype(np.int32)
        counts = tally(symbol.astype(np.int32), level, block)
        found.append((Tallied.of(counts), level.astype(np.int8), counts, drive))
    return reduce(lambda kept, new: new if _is_better(new[0], kept[0]) else kept, found)


def _is_better(new: Tallied, kept: Tallied) -> bool:
    """Say whether a richer drive gains clearly, so that choosing among them creates nothing."""
    error = float(np.linalg.norm(new.influence - kept.influence))
    return new.value - kept.value > max(error, (CLEARLY_RICHER - 1) * kept.value)
