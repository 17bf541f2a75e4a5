"""The evidence for the equations of Barua and Hatzikirou."""

import xarray as xr

from predib.plotting.style import (
    GREY,
    INK,
    STATED,
    Sheet,
    panels,
)
from scripts.common import parameters
from scripts.stamps import stamp


def run(cell_equations: xr.Dataset, cell_simulation: xr.Dataset) -> dict[str, Sheet]:
    return {
        "cell_equations": equations(cell_equations),
        "cell_drift": drift(cell_simulation),
    }


def equations(found: xr.Dataset) -> Sheet:
    figure, (errors, coupling) = panels(2, 2.7)
    sizes = {
        "Eq 2": abs(found.fisher_expansion - 1),
        "Eq 3": abs(found.fisher_information - 1),
        "Eq 4": found.rate_error,
        "Eq 8, read apart": found.sum_error_apart,
        "Eq 8, read as a sum": found.sum_error_joint,
        "Eq 10": found.drift_left,
    }
    errors.plot([*sizes.values()], [*sizes], "o", color=INK, label="computed")
    errors.axvline(0, label="as stated", **STATED)
    errors.set_xlabel("relative error (Eq 8: bits)")
    errors.invert_yaxis()
    errors.legend(loc="upper right")
    coupling.plot(found.y, found.printed_residual, color=INK, label="under Eq 23")
    coupling.plot(found.y, found.mended_residual, color=GREY, label="its gradient along x")
    coupling.axhline(0, label="as stated", **STATED)
    coupling.set(xlabel="environment y", ylabel="what is left of Eq 21")
    coupling.legend(loc="upper left")
    return stamp(figure, found, "gain", "bias", "mean")


def drift(found: xr.Dataset) -> Sheet:
    figure, (ax,) = panels(1, 2.6)
    ax.plot(found.x, found.tilted, color=INK, label="Eq 11")
    ax.plot(found.x, found.printed_drift, label="under the drift of Eq 25", **STATED)
    ax.set(xlabel="inner state x", ylabel="probability density", ylim=(0, None))
    ax.legend(loc="upper right")
    beta = max(parameters(found)["betas"])
    return stamp(figure, found, "gain", "bias", "mean", β=beta, beta_prime=1)
