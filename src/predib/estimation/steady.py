"""One column of tracks, made steady: the same in distribution at all times and in all tracks."""

from dataclasses import dataclass, field

import numpy as np
import pandas as pd

from predib.estimation import offsets
from predib.estimation.scores import normal_scores, unwrapped
from predib.information import Array, Indices

# A track this many memories long shows its own distribution, at a cost of under 0.01 bits.
LONG_TRACK = 100
# Sizes of a slow signal differ by chance more than halves of tracks can show.
SCALE_RATIO = 3
COMMON_VALUE = 0.2  # a value with this share of the samples is a state, such as silence


@dataclass(frozen=True)
class Steady:
    values: Array
    removed: list[str] = field(default_factory=list)
    by_track: Array | None = None  # normal scores within each track, where tracks differ
    inferred: float = 0  # the share of the variance that no track shows, and a model has supplied


def steady_position(
    column: Array, track: Indices, frame: Indices, trend_frames: float | None
) -> Steady:
    """Remove a trend, and offsets and scales in which the tracks differ."""
    if not np.diff(column)[np.diff(track) == 0].any():
        return Steady(0 * column)
    if track[-1] == 0 and not trend_frames:
        return Steady(column)
    values, removed = _dithered(unwrapped(column))[:, None], []
    has_states = any(_has_states(column[track == each]) for each in {0, track[-1]})
    if trend_frames and not has_states:
        slow = offsets.trend(_calm(values, track)[:, 0], track, frame, trend_frames)
        values, removed = (
            values - slow[:, None],
            [f"a trend slower than {trend_frames:,.0f} samples"],
        )
    calm = _calm(values, track)
    means = offsets.group_means(calm, track)[track]
    has_offsets, scales = offsets.means_differ(calm, track)[0], _scales(calm - means, track)
    if scales is not None:  # a slow signal's size differs by chance, but not that of its steps
        steps = np.diff(calm, axis=0, prepend=calm[:1])
        steps[1:][np.diff(track) != 0] = 0
        scales = _scales(steps, track)
    if not has_offsets and scales is None:
        return Steady(values[:, 0], removed) if removed else Steady(column)

    removed += ["each track's offset", *["each track's scale"] * (scales is not None)]
    sizes = np.bincount(track)
    by_track = None
    if has_states or np.median(sizes[track]) > LONG_TRACK * offsets.memory(calm - means, track):
        parts = np.split(values, sizes.cumsum()[:-1])
        scores = np.vstack([normal_scores(part, seed) for seed, part in enumerate(parts)])
        by_track = (scores + offsets.mean_errors(scores, track)[track])[:, 0]
    # Centring also takes from each track the error of its mean, which is signal. Put as much back.
    errors = offsets.mean_errors(calm - means, track)
    seen = offsets.half_differences(calm - means, track)
    inferred = float((errors**2).mean() - (seen**2).mean()) / (
        (calm - means + errors[track]).var() or 1
    )
    values = values - means + errors[track]
    return Steady(
        (values if scales is None else values / scales)[:, 0], removed, by_track, inferred
    )


def steady_steps(steps: Array, track: Indices) -> Steady:
    """Remove speeds in which the tracks differ. A track's mean step is persistence, and stays."""
    values = _dithered(steps)[:, None]
    if (scales := _scales(offsets.drawn_in(values), track)) is None:
        return Steady(steps)
    if not _has_states(steps):
        return Steady((values / scales)[:, 0], ["each track's speed"])
    parts = np.split(values, np.bincount(track).cumsum()[:-1])
    scores = np.vstack([normal_scores(part, seed) for seed, part in enumerate(parts)])
    return Steady((values / scales)[:, 0], ["each track's speed"], scores[:, 0])


def _calm(values: Array, track: Indices) -> Array:
    """Return the values with each track's outliers drawn in."""
    medians = pd.Series(values[:, 0]).groupby(track).transform("median").to_numpy()[:, None]
    return medians + offsets.drawn_in(values - medians)


def _scales(centred: Array, track: Indices) -> Array | None:
    """Return the size of each sample's track against the usual one, if sizes differ."""
    sizes = np.abs(centred)
    scales = offsets.group_means(sizes, track)[track]
    if not offsets.means_differ(np.sqrt(sizes), track, SCALE_RATIO)[0]:
        return None
    return np.where(scales > 0, scales / scales.mean(), 1)


def _has_states(column: Array) -> bool:
    sample = column[:: 1 + len(column) // 5_000]
    return len(sample) > 20 and int(np.unique_counts(sample).counts.max()) > COMMON_VALUE * len(
        sample
    )


def _dithered(column: Array) -> Array:
    """Spread values that lie on a grid over it, or a shifted grid would give its track away."""
    distinct = np.unique(sample := column[:: 1 + len(column) // 5_000])
    if not 1 < len(distinct) < len(sample) / 2:
        return column
    spacing = np.quantile(np.diff(distinct), 0.25)
    random = np.random.default_rng(np.abs(column[:100].view(np.int64)))  # apart for each column
    return column + spacing * random.uniform(-0.5, 0.5, len(column))
