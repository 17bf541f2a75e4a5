"""An alleles study in words."""

from collections.abc import Iterator

import xarray as xr

from predib.studies.record import rows
from predib.studies.sentences import stated


def answer(result: xr.Dataset) -> Iterator[str]:
    for size in rows(result, "effective_size").itertuples():
        yield f"The effective population size is {stated(size)}."
    for selected in rows(result, "selected_loci").itertuples():
        share = f"{selected.value:,.0f} of {result.sizes['locus']:,} loci"
        yield f"Selection shows at {share}, at a false discovery rate of 5%."
        return
    clearest = (selection := rows(result, "selection")).iloc[0]
    if clearest.group == "all":
        yield f"Selection is {stated(clearest)}."
    else:
        which = f"The clearest of {len(selection):,} advantages, that of {clearest.group},"
        which = which if len(selection) > 1 else f"The advantage of {clearest.group}"
        yield f"{which} is {stated(clearest)}."
    if clearest.low <= 0 <= clearest.high:
        yield "That is consistent with drift alone."


def methods(result: xr.Dataset) -> str:
    likelihood = (
        "The likelihood of the sampled counts followed the true frequency as a beta distribution "
        "with spikes for loss and fixation (Tataru, Bataillon and Hobolth 2015). "
    )
    start = "Selection and effective population size were fitted under a Wright-Fisher model. "
    if not rows(result, "selected_loci").empty:
        return (start + likelihood) + (
            "The size came from the moments of the changes at loci that showed no selection, with "
            "a 95% interval from a jackknife over stretches of loci. Loci were taken as unlinked, "
            "and each was tested by its likelihood ratio, at a false discovery rate of 5% "
            "(Benjamini and Hochberg 1995)."
        )
    if "locus" in result.dims:
        return (start + likelihood) + (
            "It was integrated on a grid, with a flat prior on selection, to give 95% intervals."
        )
    if "condition" in result.coords:
        return start.strip()
    return start + (
        "The size came from the decay of heterozygosity across populations, with a 95% interval "
        "from simulated populations, and selection from the change in the mean frequency."
    )
