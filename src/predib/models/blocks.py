"""Exact block information `2 H(n) - H(2 n)`, in bits, for one process in each class of growth."""

import numpy as np
from numpy.typing import ArrayLike
from scipy import special

from predib.checks import require_number
from predib.information import LN2, Array, mutual_information
from predib.markov import steady_state

FACTS = 200_000


def markov_chain(lengths: ArrayLike, transition: ArrayLike) -> Array:
    """Finite: the last symbol holds all that a block says about the next."""
    transition = np.asarray(transition, dtype=float)
    return np.full(
        np.shape(lengths), mutual_information(steady_state(transition)[:, None] * transition)
    )


def unknown_coin(lengths: ArrayLike) -> Array:
    """Logarithmic: tosses of a coin whose bias was drawn once, uniformly."""

    def block_entropy(n: int) -> float:
        # Every number of heads is equally likely, and so is every order of them.
        heads = np.arange(n + 1)
        return -special.betaln(heads + 1, n - heads + 1).mean() / LN2

    return np.array([2 * block_entropy(n) - block_entropy(2 * n) for n in np.ravel(lengths)])


def santa_fe(lengths: ArrayLike, exponent: float) -> Array:
    """Power law (Debowski 2011): each symbol states fact k, with chance as `k^(-1 / exponent)`.

    A fact is one random bit, and counts once both blocks have stated it.
    """
    require_number("exponent", exponent, above=0, below=1)
    total = special.zeta(1 / exponent)
    log_unstated = np.log1p(-(np.arange(1, FACTS + 1) ** (-1 / exponent)) / total)
    # Rarer facts are stated at most once in a block, so their sum has a closed form.
    tail = special.zeta(2 / exponent, FACTS + 1) / total**2
    return np.array(
        [(np.expm1(n * log_unstated) ** 2).sum() + float(n) ** 2 * tail for n in np.ravel(lengths)]
    )
