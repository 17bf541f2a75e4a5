"""The figure of a text study: the clusters' words, their curve, and agreement with known groups."""

import xarray as xr
from matplotlib.axes import Axes

from predib.plotting.marks import normalised_plane
from predib.plotting.style import FUTURE, GREY, HEAT, Sheet, letter, sheet
from predib.studies.marks import short
from predib.studies.record import rows

MOST_LISTED = 24


def draw(result: xr.Dataset, title: str = "words, by the word that follows") -> Sheet:
    lists = {
        name: heading
        for name, heading in {"word": title, "noun": "nouns, by their verbs"}.items()
        if name in result.dims
    }
    heights = {name: 0.3 + 0.15 * min(result.sizes[name], MOST_LISTED) for name in lists}
    figure = sheet(sum(heights.values()) + 3.4)
    grid = figure.add_gridspec(len(lists) + 1, 1, height_ratios=[*heights.values(), 2.6])
    axes = [figure.add_subplot(grid[row]) for row in range(len(lists))]
    for ax, (name, heading) in zip(axes, lists.items(), strict=True):
        word_list(ax, result[f"{name}_words"], result[f"{name}_share"], heading)
    axes += [*grid[-1].subgridspec(1, 2 if "overlap" in result else 1).subplots(squeeze=False)[0]]
    plane = axes[len(lists)]
    plane.plot(
        result.i_past / result.past_entropy,
        result.i_future / result.information,
        ".-",
        color=FUTURE,
    )
    normalised_plane(plane)
    plane.set(title="merging (in sample)")
    if "overlap" in result:
        overlap(axes[-1], result)
    letter(*axes)
    return figure


def word_list(ax: Axes, lines: xr.DataArray, shares: xr.DataArray, heading: str) -> None:
    count = min(len(lines), MOST_LISTED)
    for index in range(count):
        ax.text(0.025, index, f"{index + 1}", ha="right", va="center", size=7)
        ax.text(0.085, index, f"{shares[index]:.0%}", ha="right", va="center", size=7, color=GREY)
        ax.text(0.1, index, short(lines[index].item(), 95), va="center", size=7)
    ax.set(ylim=(count - 0.5, -0.5), title=f"{heading}: cluster, share and leading words")
    ax.set_axis_off()


def overlap(ax: Axes, result: xr.Dataset) -> None:
    shares = result.overlap / result.overlap.sum("known").clip(min=1)
    shape = 0.5, len(result.known) + 0.5, len(shares) + 0.5, 0.5
    image = ax.imshow(
        shares, aspect="auto", cmap=HEAT, vmin=0, vmax=1, extent=shape, interpolation="none"
    )
    ax.figure.colorbar(image, ax=ax, label="share of the cluster")
    if len(result.known) <= 30:
        ax.set_xticks(
            range(1, len(result.known) + 1),
            [short(n, 16) for n in result.known.values],
            rotation=90,
            size=6,
        )
    ax.locator_params(axis="y", integer=True)
    scores = [
        *rows(result, "tag_agreement").itertuples(),
        *rows(result, "group_agreement").itertuples(),
    ]
    title = ", ".join(f"{row.value:.2f} {row.group}".removesuffix(" all") for row in scores)
    ax.set(ylabel="cluster", title=f"agreement (AMI): {title}")
