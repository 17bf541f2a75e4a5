"""The figure of an alleles study."""

import numpy as np
import xarray as xr

from predib.plotting.marks import code_colours, log_axes
from predib.plotting.style import ACCENT, FUTURE, GREY, INK, Sheet, panels
from predib.studies.marks import message, rows, with_interval


def draw(result: xr.Dataset) -> Sheet:
    figure, (fit, classes, decay) = panels(3, 2.6)
    size = rows(result, "effective_size").iloc[0]
    fit.plot(result.span, result.spread, "o", color=INK, markersize=3, label="measured")
    fit.plot(
        np.r_[0, result.span], np.r_[0, result.fitted_spread], color=ACCENT, label="Wright-Fisher"
    )
    fit.set(xlabel="span (generations)", ylabel="variance of change / p (1 − p)")
    fit.set_title(f"{size.unit}:\n{with_interval(size)}")
    fit.legend(loc="upper left")
    if "prior" not in result:
        message(classes, "No drift is measurable, so nothing is forgotten.")
        decay.set_axis_off()
        return figure
    labels = result.frequency_class.values
    colours = np.array(code_colours(labels.max() + 1))[labels]
    classes.bar(result.frequency, result.prior, 1 / (len(labels) - 1), color=colours, linewidth=0)
    classes.set(
        xlabel="allele frequency", ylabel="share at the start", title="best classes to remember"
    )
    decay.plot(result.lag, result.information, "--", color=GREY, label="exact frequency")
    decay.plot(result.lag, result.i_future, color=FUTURE, label="its class")
    decay.set(xlabel="lag (generations)", ylabel="predicted (bits)", ylim=(0, None))
    decay.set_title("under the fitted model")
    decay.legend()
    log_axes(decay)
    return figure
