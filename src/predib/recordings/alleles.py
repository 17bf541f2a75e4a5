"""Allele frequencies through time: read counts at loci, or histograms of whole populations."""

from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from predib.checks import as_floats
from predib.errors import InputError
from predib.information import Array, Indices
from predib.recordings.recording import Account, Recording, counted, numbered


class AlleleCounts(Recording):
    """Reads of an allele, with a row for each locus and a column for each sample.

    Samples are in order of replicate and then of generation.

    Parameters
    ----------
    count, depth : reads with the allele, and all reads. NaN marks a sample that has no record.
    generation : of each sample.
    replicate : the label of each sample's population. By default there is one.
    loci : a label for each row. Rows should be in the order of the genome.
    are_lineages : whether the rows compete with each other, and `depth` is the count of all.
    is_dated : whether `generation` counts days.
    account : for readers: how the rows were read.

    Examples
    --------
    >>> predib.AlleleCounts([[5, 20]], depth=[[50, 40]], generation=[0, 10]).frequency
    array([[0.1, 0.5]])
    """

    count: Array
    depth: Array
    generation: Array
    replicate: Indices  # a place in `replicates`
    replicates: tuple[str, ...]
    loci: np.ndarray
    are_lineages: bool
    is_dated: bool

    def __init__(
        self,
        count: ArrayLike,
        depth: ArrayLike,
        generation: ArrayLike,
        replicate: Any = None,
        loci: ArrayLike | None = None,
        *,
        are_lineages: bool = False,
        is_dated: bool = False,
        account: Account | None = None,
    ) -> None:
        count, depth = np.atleast_2d(as_floats("count", count)), as_floats("depth", depth)
        generation = as_floats("generation", generation)
        if generation.shape != count.shape[1:] or depth.shape not in (
            count.shape,
            generation.shape,
            (),
        ):
            raise InputError(
                "count and depth must be loci by samples, with a generation for each sample"
            )
        account = account or Account(count.size, "records")
        if (count < 0).any() or (count > depth).any() or (count > np.floor(count)).any():
            raise InputError(f"{account.source}: counts must be whole, from 0 up to their depth")
        replicate, replicates = numbered("replicate", replicate, len(generation))
        if not np.isfinite(generation).all() or (replicate < 0).any():
            raise InputError("every sample needs its generation, and its replicate if any has one")
        order = np.lexsort((generation, replicate))
        generation, replicate = generation[order], replicate[order]
        if (is_twice := (np.diff(generation) == 0) & (np.diff(replicate) == 0)).any():
            raise InputError(
                f"{account.source}: duplicate generation {generation[1:][is_twice][0]:g} in one "
                "replicate; tell the samples apart by their replicate"
            )
        count, depth = (
            count.take(order, axis=1),
            np.broadcast_to(depth, count.shape).take(order, axis=1),
        )
        is_absent = np.isnan(count) | np.isnan(depth)
        count[is_absent], depth[is_absent] = np.nan, np.nan
        loci = np.arange(1, len(count) + 1) if loci is None else np.array(loci)
        if len(loci) != len(count):
            raise InputError(f"there are {len(loci)} labels for {len(count)} loci")
        self._hold(
            account,
            count=count,
            depth=depth,
            generation=generation,
            replicate=replicate,
            replicates=replicates,
            loci=loci,
            are_lineages=are_lineages,
            is_dated=is_dated,
        )

    @property
    def frequency(self) -> Array:
        """The share of the reads that hold the allele, by locus and sample."""
        return self.count / np.where(self.depth > 0, self.depth, np.nan)

    def describe(self) -> str:
        generations = np.unique(self.generation)
        rows = counted(len(self.count), "lineage" if self.are_lineages else "locus")
        times = counted(len(generations), "day" if self.is_dated else "generation")
        return (
            f"{rows} in {counted(len(self.replicates), 'replicate')}, at {times} from "
            f"{generations[0]:g} to {generations[-1]:g}; median depth "
            f"{np.nanmedian(self.depth):g}; {np.isnan(self.depth).sum():,} records absent."
        )


class AlleleHistograms(Recording):
    """How many populations held each number of copies of an allele.

    Parameters
    ----------
    counts : a row for each generation, and a column for 0, 1, 2 ... copies.
    generation : of each row.
    account : for readers: how the rows were read.

    Examples
    --------
    >>> predib.AlleleHistograms([[0, 4, 0], [1, 2, 1]], generation=[0, 1]).describe()
    'up to 4 populations of 2 gene copies, at 2 generations from 0 to 1.'
    """

    counts: Array
    generation: Array

    def __init__(
        self, counts: ArrayLike, generation: ArrayLike, *, account: Account | None = None
    ) -> None:
        counts, generation = as_floats("counts", counts), as_floats("generation", generation)
        if (
            counts.ndim != 2
            or generation.shape != counts.shape[:1]
            or len(set(generation)) < len(counts)
        ):
            raise InputError("counts must have one row for each generation, and each only once")
        if not ((counts >= 0) & (counts % 1 == 0)).all() or not counts.any():
            raise InputError("counts must be whole numbers of populations")
        account = account or Account(len(counts))
        rows = np.argsort(generation)
        rows = rows[counts[rows].any(axis=1)]
        account.count_dropped(len(counts) - len(rows), "no populations")
        self._hold(account, counts=counts[rows], generation=generation[rows])

    def describe(self) -> str:
        return (
            f"up to {self.counts.sum(axis=1).max():,.0f} populations of {self.counts.shape[1] - 1} "
            "gene copies, at "
            f"{counted(len(self.counts), 'generation')} from {self.generation[0]:g} to "
            f"{self.generation[-1]:g}."
        )
