"""The word of a group of cells over a few bins, and what it holds about the past and the future."""

from dataclasses import astuple, dataclass, replace
from functools import cached_property

import numpy as np
import pandas as pd
from scipy import special

from predib.estimation.direct import direct_information
from predib.estimation.intervals import BLOCKS, Estimate, symmetric
from predib.estimation.tally import Tallied, blocks_of, tally
from predib.information import LN2, Array, Indices
from predib.studies.spikes.bound import BUDGETS
from predib.studies.spikes.cells import Tuning

# Beyond so many different words, rare ones are merged before they are counted against many states.
MOST_WORDS, COMMON_WORDS = 64, 28
SAMPLED_BINS = 8_000  # over which a word's chance is averaged; errors cancel to first order
# A group's future is counted on a grid this many standard deviations out. Its step, for 1,000 bins
# to a word, balances what sparse counts add against what a coarse grid loses.
GRID_REACH, GRID_STEP = 3.2, 0.65
GRID_DOUBT = 0.2  # of what extrapolating adds, for the blur is only nearly the square of the step


@dataclass(frozen=True)
class Words:
    symbols: list[np.ndarray]  # of each cell
    tunings: list[Tuning]  # of each cell, if there is a stimulus
    window: int
    moment: Indices
    is_scored: np.ndarray  # the bins whose past and future are both in the stimulus

    @cached_property
    def letters(self) -> list[np.ndarray]:
        return [_delayed(each, age, -1) for each in self.symbols for age in range(self.window)]

    @cached_property
    def word(self) -> np.ndarray:
        """A number for the word that ends in each bin, or -1."""
        if len(self.letters) == 1:
            return self.letters[0].astype(np.int32)
        word, is_whole = np.zeros(len(self.moment), np.int64), np.min(self.letters, axis=0) >= 0
        for at, letter in enumerate(self.letters):
            word <<= 2
            word |= letter & 3
            if at % 16 == 15:  # so that no word overflows
                word = pd.factorize(word)[0]
        numbered = np.full(len(word), -1, np.int32)
        numbered[is_whole] = pd.factorize(word[is_whole])[0]
        return numbered

    @cached_property
    def block(self) -> np.ndarray:
        return blocks_of(self.word >= 0, self.moment)

    @cached_property
    def scored_block(self) -> np.ndarray:
        return np.where(self.is_scored, self.block, np.int8(-1))

    @cached_property
    def scored_bins(self) -> Indices:
        return np.flatnonzero(self.scored_block >= 0)

    @cached_property
    def spellings(self) -> np.ndarray:
        """The letters of each word."""
        example = np.zeros(self.word.max() + 2, np.intp)
        example[self.word] = np.arange(len(self.word))
        return np.array([letter[example[:-1]] for letter in self.letters]).T

    def with_state(self, state: np.ndarray, lag: int = 0) -> Tallied:
        return Tallied.of(tally(self.word, state, self.block, lag))

    def internal(self, lag: int) -> Estimate:
        """Return the information between a word and the next that starts `lag` bins later."""
        merged = self._merged((self.spellings > 0).sum(axis=1))
        found = Tallied.of(tally(merged, merged, self.block, lag + self.window - 1)).estimate
        return found._replace(high=np.inf) if len(self.spellings) > MOST_WORDS else found

    def past_and_future(self, has_repeats: bool) -> tuple[Tallied, Tallied]:
        direct = has_repeats and direct_information(self.word, self.moment, self.scored_block)
        if len(self.letters) == 1:
            return direct or self.tunings[0].past, self.tunings[0].future
        future = self._on_a_grid([(each.future_drive, each.future) for each in self.tunings])
        past = direct or self._past_by_tunings()
        if past.value < future.value:  # the model has missed something, such as shared noise
            counted = self._on_a_grid([(each.level, each.past) for each in self.tunings])
            past = max(past, counted, key=lambda each: each.value)
        is_blind = all(
            each.past.may_be_chance and each.future.may_be_chance for each in self.tunings
        )
        return replace(past, may_be_chance=is_blind and not direct), replace(
            future, may_be_chance=is_blind
        )

    def _on_a_grid(self, cells: list[tuple[np.ndarray, Tallied]]) -> Tallied:
        """Count words against a grid on the two main axes of the cells' drives."""
        drives = np.array([drive for drive, _ in cells], np.float32)
        strengths = np.sqrt([max(found.value, 0) + 1e-6 for _, found in cells])
        sample = drives[:, self._sampled(10_000)]
        strengths /= sample.std(axis=1) + 1e-9
        spreads, axes = np.linalg.eigh(np.atleast_2d(np.cov(sample * strengths[:, None])))
        is_real = spreads[-2:] > 1e-3 * spreads[-1]
        weights = (axes * strengths[:, None] / np.sqrt(spreads.clip(1e-300)))[:, -2:][:, is_real]
        places = weights.T.astype(np.float32) @ drives
        places -= (weights.T @ sample.mean(axis=1)).astype(np.float32)[:, None]
        word = self._merged(self._readout(places))
        bins_per_word = len(self.scored_bins) / (word.max() + 1)
        step = np.clip(GRID_STEP * (1000 / max(bins_per_word, 1)) ** (1 / 6), 0.4, 1.1)
        half = int(np.ceil(GRID_REACH / step))
        steps = (places / np.float32(step) + half).clip(0, 2 * half - 1).astype(np.int32)
        state = np.int32(2 * half) * steps[:-1].sum(axis=0, dtype=np.int32) + steps[-1:].sum(
            axis=0, dtype=np.int32
        )
        counts = tally(word, state, self.scored_block)
        counts = np.pad(counts, ((0, 0), (0, 0), (0, 4 * half**2 - counts.shape[2])))
        squares = counts.reshape(*counts.shape[:2], half, 2, half, 2)
        strips = squares[:, :, :, 0] + squares[:, :, :, 1]
        merged = (strips[..., 0] + strips[..., 1]).reshape(*counts.shape[:2], -1)
        fine, coarse = Tallied.of(counts), Tallied.of(merged)
        # What a grid blurs falls as the square of its step, so two steps extrapolate to none.
        value, influence = (
            (4 * fine.value - coarse.value) / 3,
            (4 * fine.influence - coarse.influence) / 3,
        )
        return replace(
            fine, value=value, influence=influence, doubt=GRID_DOUBT * abs(value - fine.value)
        )

    def _past_by_tunings(self) -> Tallied:
        """Score the words by a model in which letters are independent given the stimulus.

        That is each letter's information, less what the letters repeat of each other. Where noise
        is shared between them, the model is wrong and the score is a lower limit.
        """
        bins = self.scored_bins
        sampled = self._sampled(SAMPLED_BINS)
        tunings = [(each, age) for each in self.tunings for age in range(self.window)]
        terms, log_odds = np.zeros(len(self.word), np.float32), np.float32(0)
        for (tuning, age), letter, spelt in zip(
            tunings, self.letters, self.spellings.T, strict=True
        ):
            level = _delayed(tuning.level, age, 0)
            terms += tuning.log_odds.take(
                letter * np.int16(tuning.log_odds.shape[1]) + level, mode="clip"
            )
            log_odds = log_odds + tuning.log_odds.take(level[sampled], axis=1)[spelt]
        repeated = np.log(np.exp(log_odds).mean(axis=1) + 1e-30)
        own = terms[bins] - repeated[self.word[bins]]
        influence = np.bincount(self.block[bins], own - own.mean(dtype=float), BLOCKS) / len(bins)
        bias, freedom = (
            sum(getattr(each.past, name) for each, _ in tunings) for name in ("bias", "freedom")
        )
        return Tallied(float(own.mean(dtype=float)) - bias, influence, bias, freedom, len(bins))

    def _sampled(self, count: int) -> Indices:
        bins = self.scored_bins
        return bins[np.linspace(0, len(bins) - 1, min(count, len(bins))).astype(np.intp)]

    def _readout(self, places: np.ndarray) -> Indices:
        """Return for each word a cell of where, by a sum over its letters, it puts the future."""
        if len(self.spellings) <= MOST_WORDS:
            return np.zeros(len(self.spellings), np.intp)
        bins, letters = self._sampled(20_000), np.c_[self.spellings, np.ones(len(self.spellings))]
        guesses = letters @ np.linalg.lstsq(letters[self.word[bins]], places[:, bins].T)[0]
        sixths = (
            6 * special.ndtr((guesses - guesses.mean(axis=0)) / (guesses.std(axis=0) + 1e-300))
        ).astype(np.intp)
        return sixths.clip(max=5) @ 6 ** np.arange(len(places))

    def _merged(self, class_of_rare: Indices) -> np.ndarray:
        if len(self.spellings) <= MOST_WORDS:
            return self.word
        classes = COMMON_WORDS + class_of_rare
        classes[np.argsort(-np.bincount(self.word + 1)[1:])[:COMMON_WORDS]] = range(COMMON_WORDS)
        return np.r_[classes, -1].astype(np.int32)[self.word]


@dataclass(frozen=True)
class Share:
    """Of the bound: the information about the future, over the most that so much past allows."""

    value: float
    influence: Array
    most: float
    doubt: float

    @classmethod
    def of(cls, past: Tallied, future: Tallied, bound: Array) -> Share | None:
        most, more = np.interp(past.value / LN2 * np.array([1, 1.05]), BUDGETS, bound) * LN2
        if past.value < 4 * past.variance**0.5 or most < 3 * future.variance**0.5 or most <= 0:
            return None  # a ratio with so uncertain a denominator says nothing
        value, slope = future.value / most, (more - most) / (0.05 * past.value)
        return cls(
            value,
            (future.influence - value * slope * past.influence) / most,
            most,
            future.doubt / most,
        )

    @classmethod
    def mean(cls, shares: list[Share]) -> Share | None:
        """Return all that the words predict, over all that their bounds allow."""
        if not shares:
            return None
        values, influences, most, doubts = zip(*map(astuple, shares), strict=True)
        return cls(
            np.average(values, weights=most),
            np.average(influences, 0, most),
            sum(most),
            np.average(doubts, weights=most),
        )

    @property
    def estimate(self) -> Estimate:
        variance = float(self.influence @ self.influence) * BLOCKS / (BLOCKS - 1) + self.doubt**2
        return Estimate(*np.maximum(symmetric(self.value, variance, BLOCKS), 0))


def _delayed(values: np.ndarray, age: int, before: int) -> np.ndarray:
    return (
        np.r_[np.full(age, before, values.dtype), values[:-age]][: len(values)] if age else values
    )
