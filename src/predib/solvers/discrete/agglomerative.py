"""Greedy merging of clusters (Slonim and Tishby 2000)."""

from collections.abc import Iterator
from itertools import islice

import numpy as np

from predib.information import Array, Indices, xlogx

# Rows squared times columns: about the number of logarithms that a whole tree takes.
MAX_WORK = 2e10


def merges(table: Array, beta: float = np.inf) -> Iterator[tuple[int, int, float]]:
    """Merge the rows of p(cluster, future) down to one, always the cheapest pair.

    Yield the row kept, the row absorbed, and the fall in `I(code; future) - H(code) / beta`.
    """
    table, count = table.copy(), len(table)

    def value(rows: Array) -> Array:
        return xlogx(rows).sum(axis=-1) - (1 - 1 / beta) * xlogx(rows.sum(axis=-1))

    def price(row: int, others: Indices) -> None:
        joined = value(table[row] + table[others])
        costs[row, others] = costs[others, row] = values[row] + values[others] - joined

    values, costs, alive = value(table), np.full((count, count), np.inf), np.arange(count)
    for row in range(1, count):
        price(row, alive[:row])
    partner = costs.argmin(axis=1)
    while len(alive) > 1:
        first = alive[costs[alive, partner[alive]].argmin()]
        kept, absorbed = sorted((first, partner[first]))
        yield kept, absorbed, costs[kept, absorbed]
        table[kept] += table[absorbed]
        values[kept] = value(table[kept])
        alive = alive[alive != absorbed]
        costs[:, absorbed] = np.inf
        price(kept, alive[alive != kept])
        # Other rows may keep their partner: a cheaper pair with `kept` is found from its row.
        outdated = alive[(partner[alive] == kept) | (partner[alive] == absorbed) | (alive == kept)]
        partner[outdated] = costs[outdated].argmin(axis=1)


def labels_after(steps: Iterator[tuple[int, int, float]], rows: int, clusters: int) -> Indices:
    """Return each row's cluster, numbered from 0, once only `clusters` are left."""
    labels = np.arange(rows)
    for kept, absorbed, _ in islice(steps, max(rows - clusters, 0)):
        labels[labels == absorbed] = kept
    return np.unique(labels, return_inverse=True)[1]
