"""A past and a future that are known only through paired samples."""

from collections.abc import Callable
from functools import cached_property
from typing import Any, Self

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike

from predib.checks import as_signal, require_within
from predib.errors import InputError, TooLittleDataError
from predib.estimation import discrete
from predib.estimation.blocks import Blocks
from predib.estimation.excess import Excess, excess
from predib.estimation.intervals import Estimate, symmetric
from predib.estimation.labels import paired
from predib.estimation.linear import Linear, linear_information
from predib.estimation.scores import normal_scores
from predib.information import LN2, Array, Indices

MAX_COORDINATES = 2_000
# A covariance can be estimated, and its bias removed, from this many samples for each coordinate.
FEWEST_SAMPLES, SAMPLES_PER_COORDINATE = 100, 10
# States are counted outright if there are this many samples for each pair of them.
SAMPLES_PER_PAIR = 5
INFERRED_DOUBT = 0.7  # variance that a model supplied may be wrong by so much of itself


class SampleJoint:
    """Paired samples of a past and a future, a row each, with any distribution.

    Parameters
    ----------
    past, future : a row for each sample, and a column for each coordinate.
    track : optionally, the track or animal that each row is from. Intervals then resample these.

    Attributes
    ----------
    information : I(past; future) in bits.
    interval : its 95% interval, as (low, high).
    is_lower_limit : whether the samples only show that there is at least so much.

    Examples
    --------
    >>> x, noise = np.random.default_rng(0).standard_normal((2, 10_000))
    >>> joint = predib.SampleJoint(x, x**2 + noise)
    >>> round(joint.information, 1), float(round(joint.gaussian.value, 1))
    (0.6, 0.0)
    """

    columns: tuple[str, ...] = ()  # of the past, if they have names
    inferred: float = 0  # the share of the variance that was modelled, and not seen

    def __init__(self, past: ArrayLike, future: ArrayLike, *, track: Any = None) -> None:
        self.columns = column_names(past)
        past, future = as_signal("past", past), as_signal("future", future)
        if len(past) != len(future) or (track is not None and len(track) != len(past)):
            raise InputError(
                f"past has {len(past)} rows and future {len(future)}; each row is one pair"
            )
        rows = np.flatnonzero(np.isfinite(past).all(axis=1) & np.isfinite(future).all(axis=1))
        if any(
            ((steps := np.diff(side[rows], axis=0)) >= 0).all(axis=0).any()
            or (steps <= 0).all(axis=0).any()
            for side in (past, future)
        ):
            rows = np.random.default_rng(0).permutation(rows)  # sorted rows are in no order of time
        if track is not None:
            track = pd.factorize(pd.Series(track))[0]
            rows = rows[np.argsort(track[rows], kind="stable")]
        self._hold(past[rows], future[rows], None if track is None else track[rows])

    @classmethod
    def of_windows(
        cls,
        values: tuple[Array, Array],
        scores: tuple[Array, Array],
        track: Indices,
        shorter: Callable[[], Estimate] | None,
    ) -> Self:
        """Return a joint of windows in order of time. `shorter` gives that of shorter windows."""
        joint = object.__new__(cls)
        joint._hold(*values, track, shorter)
        vars(joint)["scores"] = scores
        return joint

    def _hold(
        self, past: Array, future: Array, track: Indices | None, shorter: Callable | None = None
    ) -> None:
        size = past.shape[1] + future.shape[1]
        require_within(
            "the number of coordinates",
            size,
            MAX_COORDINATES,
            "use fewer columns or a shorter window",
        )
        if len(past) < (needed := max(FEWEST_SAMPLES, SAMPLES_PER_COORDINATE * size)):
            raise TooLittleDataError(
                f"too little data: {len(past)} whole pairs of past and future, where {needed} are "
                "needed; record longer, or use fewer columns or a shorter lag or window"
            )
        past.flags.writeable = future.flags.writeable = False
        self.past, self.future, self._shorter = past, future, shorter
        self.blocks = Blocks.of(len(past), track)

    @cached_property
    def scores(self) -> tuple[Array, Array]:
        """The past and the future, with each column bent to a normal distribution."""
        return normal_scores(self.past, seed=0), normal_scores(self.future, seed=1)

    @cached_property
    def linear(self) -> Linear:
        """The linear part of the scores."""
        return linear_information(*self.scores, self.blocks)

    @cached_property
    def excess(self) -> Excess:
        return excess(*self.scores, self.linear)

    @cached_property
    def gaussian(self) -> Estimate:
        """The information, with its interval, of a Gaussian with the samples' own covariance."""
        rows = slice(None, None, len(self.past) // FEWEST_SAMPLES)
        pairs = zip((self.past, self.future), self.scores, strict=True)
        if all(np.allclose(_standard(own[rows]), _standard(bent[rows]), 0) for own, bent in pairs):
            return self.linear.estimate  # every column was normal already
        return linear_information(self.past, self.future, self.blocks).estimate

    @cached_property
    def estimate(self) -> Estimate:
        """The information and its interval. A lower limit has no upper end."""
        found = self._counted() or self._measured()
        # A longer window holds all that a shorter one does, which may be easier to see.
        if self._shorter and (within := self._shorter()).value > found.value:
            is_open = self.excess.value > 0 and within.low > found.value
            return within._replace(
                high=np.inf if is_open or np.isinf(found.high) else max(within.high, found.high)
            )
        return found

    @property
    def information(self) -> float:
        """I(past; future) in bits, whatever the distribution."""
        return float(self.estimate.value)

    @property
    def interval(self) -> tuple[float, float]:
        """Its 95% interval."""
        return float(self.estimate.low), float(self.estimate.high)

    @property
    def is_lower_limit(self) -> bool:
        """Whether there may be more information than was found."""
        return bool(np.isinf(self.estimate.high))

    @property
    def is_nonlinear(self) -> bool:
        """Whether there is information that no linear function of the scores holds."""
        return self.information > self.linear.estimate.value + 1e-9

    def __repr__(self) -> str:
        shape = (
            f"{len(self.past):,} pairs of {self.past.shape[1]} and {self.future.shape[1]} columns"
        )
        bits = (
            f"at least {self.information:.3g}" if self.is_lower_limit else f"{self.information:.3g}"
        )
        return f"SampleJoint: {shape}; {bits} bits [{self.interval[0]:.3g}, {self.interval[1]:.3g}]"

    def _measured(self) -> Estimate:
        linear, more = self.linear, self.excess
        found = linear.estimate
        if more.value:
            variance = self.blocks.variance(linear.influence + more.influence) + more.noise
            found = symmetric(
                (linear.value + more.value) / LN2, variance / LN2**2, self.blocks.units
            )
        if self.inferred and len(linear.correlations):
            # An error in that share moves the information by r / (1 + r) of it, in nats.
            doubt = (
                INFERRED_DOUBT
                * self.inferred
                * linear.correlations[0]
                / (1 + linear.correlations[0])
                / LN2
            )
            below, above = np.hypot([found.value - found.low, found.high - found.value], doubt)
            found = Estimate(found.value, found.value - below, found.value + above)
        high = (
            np.inf
            if more.is_lower_limit
            else found.value + np.hypot(found.high - found.value, more.doubt / LN2)
        )
        return Estimate(max(found.value, 0), max(found.low - more.surplus / LN2, 0), high)

    def _counted(self) -> Estimate | None:
        """Return the information between states, if both sides have few enough to count."""
        most = len(self.past) / SAMPLES_PER_PAIR
        if any(len(pd.unique(side[:2000, 0])) > 200 for side in (self.past, self.future)):
            return None
        past, future = (discrete.symbols(side, len(side)) for side in (self.past, self.future))
        if (
            paired(past, future).max() > most / 4
            or (past.max() + 1) * (future.max() + 1) > 4 * most
        ):
            return None
        found = discrete.series_information(past, future)[0]
        if self.blocks.units < len(self.blocks) - 1:  # tracks may differ by more than blocks do
            terms = discrete.pointwise(past, future) / LN2
            wide = symmetric(
                found.value, self.blocks.variance(self.blocks.influence(terms)), self.blocks.units
            )
            return Estimate(
                found.value, max(min(found.low, wide.low), 0), max(found.high, wide.high)
            )
        return found


def _standard(values: Array) -> Array:
    return (values - values.mean(axis=0)) / (values.std(axis=0) + 1e-300)


def column_names(values: object) -> tuple[str, ...]:
    return tuple(map(str, values.columns)) if isinstance(values, pd.DataFrame) else ()
