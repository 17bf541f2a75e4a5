"""Two reporters in one simulated cell, under mostly extrinsic and under purely intrinsic noise."""

import xarray as xr

from predib.plotting.style import PAST, PRIOR, Sheet, panels
from scripts.stamps import stamp


def run(noise_traces: xr.Dataset) -> Sheet:
    figure, axes = panels(2, 2.4, sharey=True)
    for ax, case in zip(axes, noise_traces.case, strict=True):
        trace = noise_traces.sel(case=case)
        for index, (colour, width) in enumerate([(PRIOR, 2), (PAST, 0.9)]):
            ax.plot(
                trace.time, trace.level[:, index], c=colour, lw=width, label=f"reporter {index + 1}"
            )
        ax.set_xlabel("time (reporter lifetimes)")
        ax.set_title(f"simulated: intrinsic {trace.exact[0]:.2f}, extrinsic {trace.exact[1]:.2f}")
    axes[0].set(ylabel="copy number / its mean", ylim=(0, None))
    axes[0].legend(ncols=2, loc="lower left")
    return stamp(figure, noise_traces, "repressor", "memory", "threshold", "hill")
