"""Boxes and arrows."""

from typing import Any

from matplotlib.axes import Axes
from matplotlib.colors import to_rgba
from matplotlib.text import Text

from predib.plotting.style import INK

Place = tuple[float, float]


def canvas(ax: Axes, width: float = 1, height: float = 1) -> None:
    ax.set(xlim=(0, width), ylim=(0, height))
    ax.set_axis_off()


def note(ax: Axes, place: Place, text: str, **look: Any) -> Text:
    return ax.text(*place, text, ha="center", va="center", color=INK, **look)


def box(ax: Axes, place: Place, text: str, colour: str) -> Text:
    frame = {"boxstyle": "round,pad=0.6", "facecolor": to_rgba(colour, 0.2), "edgecolor": colour}
    return note(ax, place, text, bbox=frame)


def arrow(ax: Axes, start: Place | Text, end: Place | Text, **look: Any) -> None:
    """Draw an arrow between points, or between the edges of boxes."""
    props = {"arrowstyle": "-|>", "color": INK, "linewidth": 0.9, "shrinkA": 2, "shrinkB": 2} | look
    places: list[Any] = []
    for key, item in ("patchA", start), ("patchB", end):
        places.append(item.get_position() if isinstance(item, Text) else item)
        props[key] = item.get_bbox_patch() if isinstance(item, Text) else None
    ax.annotate("", places[1], places[0], arrowprops=props)
