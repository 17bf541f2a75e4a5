"""The mean and variance of the past frequency, given each of many codes at infinite beta."""

import xarray as xr

from predib.plotting.style import PAST, PRIOR, Sheet, panels
from scripts.common import chosen_reading, parameters
from scripts.stamps import stamp


def run(wright_fisher_precision: xr.Dataset) -> Sheet:
    figure, (means, variances) = panels(2, 2.9)
    code = chosen_reading(wright_fisher_precision)
    code = code.isel(code=code.weight > 0).sortby("past_mean")
    numbers = range(1, code.sizes["code"] + 1)
    means.plot(numbers, code.past_mean, "o", color=PAST, markersize=2)
    variances.plot(numbers, code.past_spread**2, "o", color=PAST, markersize=2)
    means.set(xlabel="code", ylabel="mean of the past frequency")
    variances.set(xlabel="code", ylabel="variance of the past frequency")
    prior = variances.twinx()
    prior.plot(numbers, code.prior_at_mean, ":", color=PRIOR)
    prior.set_ylim(bottom=0)
    prior.set_ylabel("steady state at the code's mean (dotted)", color=PRIOR)
    prior.spines.right.set_visible(True)
    more = {"m": parameters(code)["many_clusters"], "β": float("inf"), "states": code.states}
    return stamp(figure, code, "size", "n_mu", "n_s", "lag", "kernel", **more)
