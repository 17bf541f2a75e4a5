"""The evidence for the statements about evolution, under both kernels."""

import xarray as xr
from matplotlib.axes import Axes

from predib.plotting.marks import log_axes
from predib.plotting.style import (
    ACCENT,
    AVAILABLE_BITS,
    FUTURE,
    FUTURE_BITS,
    GREY,
    PAST,
    PAST_BITS,
    STATED,
    Sheet,
    panels,
    plain,
)
from scripts.common import READINGS, parameters
from scripts.stamps import stamp


def run(
    wright_fisher_onset: xr.Dataset,
    wright_fisher_histogram: xr.Dataset,
    wright_fisher_peak: xr.Dataset,
) -> dict[str, Sheet]:
    return {
        "wright_fisher_onset": onset(wright_fisher_onset),
        "sampled_histogram": histogram(wright_fisher_histogram),
        "mutation_peak": peak(wright_fisher_peak),
    }


def by_kernel(found: xr.Dataset, across: str, up: str) -> tuple[Sheet, Axes]:
    figure, (ax,) = panels(1, 2.8)
    for (kernel, name), colour in zip(READINGS["kernel"].items(), (FUTURE, PAST), strict=True):
        own = found.sel(kernel=kernel)
        ax.plot(own[across], own[up], color=colour, label=name)
    ax.set_ylim(bottom=0)
    log_axes(ax)
    return stamp(figure, found, "size", "n_s", "lag"), ax


def onset(found: xr.Dataset) -> Sheet:
    figure, ax = by_kernel(found, "beta", "i_past")
    given = parameters(found)
    ax.plot(given["two_code_beta"], 1, "o", color=ACCENT, label="as stated")
    ax.set(xlabel="β", ylabel=PAST_BITS, ylim=(0, 1.05))
    ax.set_title(f"two states, Nμ = {plain(max(given['two_code_n_mu']))}")
    ax.legend(loc="lower right")
    return figure


def histogram(found: xr.Dataset) -> Sheet:
    figure, ax = by_kernel(found, "rarest", "i_future")
    given = parameters(found)
    low, high = map(plain, given["transfer_n_mu"])
    ax.axhline(found.optimal[0], color=GREY, linestyle=":", label=f"the code made for Nμ = {low}")
    ax.axhline(found.optimal[0] / 2, label="as stated: well under this", **STATED)
    ax.set(xlabel="rarest state that is seen", ylabel=FUTURE_BITS, ylim=(0, 1))
    ax.set_title(f"made for Nμ = {high} at β = {plain(given['two_code_beta'])}, used at {low}")
    ax.legend(loc="lower left")
    return figure


def peak(found: xr.Dataset) -> Sheet:
    figure, ax = by_kernel(found, "n_mu", "information")
    ax.axvline(0.2, label="the paper's weakest", **STATED)
    ax.set(xlabel="mutation Nμ", ylabel=AVAILABLE_BITS)
    ax.legend(loc="lower left")
    return figure
