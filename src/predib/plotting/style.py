"""The one style of every figure."""

import warnings
from pathlib import Path
from string import ascii_lowercase
from typing import Any

import matplotlib as mpl
import numpy as np
from matplotlib import font_manager
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.text import Text

from predib.files import replacing

# From Okabe and Ito's palette, with a purple dark enough to differ from the blue in lightness.
PRIOR, PAST, FUTURE = "#3D9BD6", "#E69F00", "#5E2A84"
ACCENT, GREEN, INK, GREY, PALE = "#C23B00", "#009E73", "#222222", "#777777", "#E9E9E9"
SERIES = (PAST, FUTURE, GREEN, PRIOR, INK, ACCENT, "#CC79A7", GREY)
HEAT = "viridis"
FULL_WIDTH, HALF_WIDTH = 7.2, 3.6  # inches: two journal columns, and one
DPI = 200

Look = dict[str, Any]  # keyword arguments for Matplotlib

STATED: Look = {"color": ACCENT, "linestyle": "--", "linewidth": 1}  # what a source claims
PAST_BITS, FUTURE_BITS = "I(past; code) (bits)", "I(code; future) (bits)"
AVAILABLE_BITS = "I(past; future) (bits)"

# Matplotlib's own font has no Chinese, Japanese or Korean. Linux, macOS or Windows may have these.
EAST_ASIAN_FONTS = (
    *(
        "Noto Sans CJK JP",
        "Noto Sans CJK SC",
        "WenQuanYi Zen Hei",
        "WenQuanYi Micro Hei",
        "IPAGothic",
    ),
    *(
        "Droid Sans Fallback",
        "Hiragino Sans",
        "Arial Unicode MS",
        "Microsoft YaHei",
        "Yu Gothic",
        "Malgun Gothic",
    ),
)
INSTALLED_FONTS = set(font_manager.get_font_names())
FONTS = ["DejaVu Sans", *(name for name in EAST_ASIAN_FONTS if name in INSTALLED_FONTS)]

STYLE: dict[Any, Any] = {
    "font.family": FONTS,
    "font.size": 8,
    "axes.titlesize": 8,
    "axes.spines.top": False,
    "axes.spines.right": False,
    "axes.linewidth": 0.6,
    "axes.prop_cycle": f"cycler(color={[*SERIES]})",
    "lines.linewidth": 1.4,
    "lines.markersize": 4,
    "legend.frameon": False,
    "legend.fontsize": 7,
    "legend.title_fontsize": 7,
    "xtick.labelsize": 7,
    "ytick.labelsize": 7,
    "xtick.major.width": 0.6,
    "ytick.major.width": 0.6,
    "pdf.fonttype": 42,  # text stays text
    "text.parse_math": False,  # a user's label may hold dollar signs
}


class Sheet(Figure):
    """A figure that saves to the same bytes every time, whatever Matplotlib's settings are."""

    def draw(self, renderer: Any) -> None:
        with mpl.rc_context(STYLE):  # ticks are made, and take their look, only now
            super().draw(renderer)

    def savefig(self, *arguments: Any, **options: Any) -> None:
        with mpl.rc_context(STYLE):
            super().savefig(*arguments, **options)

    def save(self, path: str | Path) -> None:
        kind = Path(path).suffix.removeprefix(".").lower()
        metadata = {"CreationDate": None} if kind == "pdf" else None
        with replacing(path) as partial, warnings.catch_warnings():
            warnings.filterwarnings("ignore", "Glyph .* missing")  # said once, below
            self.savefig(partial, format=kind, dpi=DPI, metadata=metadata)
        self.set_layout_engine("none")  # the next format reuses this layout
        if warning := self.font_warning():
            warnings.warn(warning, stacklevel=2)

    def font_warning(self) -> str:
        """Name any characters of the figure that no font can draw."""
        text = "".join(each.get_text() for each in self.findobj(Text))
        missing = {each for each in text if each.isprintable() and not each.isascii()}
        for name in FONTS:
            font = font_manager.get_font(font_manager.findfont(name))
            missing = {each for each in missing if not font.get_char_index(ord(each))}
        if not missing:
            return ""
        return (
            f"The figure shows boxes for {' '.join(sorted(missing)[:8])}, which its fonts lack. "
            "For Chinese, Japanese or Korean, install Noto Sans CJK, delete fontlist-*.json from "
            "Matplotlib's cache folder, and draw it again."
        )


def sheet(height: float, width: float = FULL_WIDTH) -> Sheet:
    mpl.rcParams.update(STYLE)
    return Sheet((width, height), layout="constrained")


def panels(count: int, height: float, **options: Any) -> tuple[Sheet, list[Axes]]:
    """Return a figure with one row of panels, lettered if there are several."""
    figure = sheet(height, FULL_WIDTH if count > 1 else HALF_WIDTH)
    axes = list(figure.subplots(1, count, squeeze=False, **options)[0])
    if count > 1:
        letter(*axes)
    return figure, axes


def letter(*axes: Axes) -> None:
    for index, ax in enumerate(axes if len(axes) > 1 else ()):
        name = ascii_lowercase[index % 26] * (1 + index // 26)
        ax.annotate(
            name, (0, 1), (-14, 6), "axes fraction", "offset points", weight="bold", size=10
        )


def shades(count: int) -> np.ndarray:
    """Return colours for an ordered family of curves."""
    return mpl.colormaps[HEAT](np.linspace(0.85, 0, count))


def plain(value: float) -> str:
    """Return a parameter to three digits, without an exponent where people would not write one."""
    return f"{float(f'{float(value):.3g}'):g}".replace("inf", "∞")
