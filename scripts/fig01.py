"""The predictive information bottleneck."""

from predib.plotting.schematic import arrow, box, canvas, note
from predib.plotting.style import FUTURE, GREY, PAST, PRIOR, Sheet, sheet


def run() -> Sheet:
    figure = sheet(2.4, width=5)
    canvas(ax := figure.add_subplot())
    past = box(ax, (0.14, 0.84), "past\nX(t)", PRIOR)
    future = box(ax, (0.86, 0.84), "future\nX(t + Δt)", FUTURE)
    code = box(ax, (0.5, 0.32), "code\nlimited memory", PAST)
    arrow(ax, past, future)
    arrow(ax, past, code)
    arrow(ax, code, future, linestyle="--", color=GREY)
    note(ax, (0.5, 0.91), "dynamics and noise")
    note(ax, (0.16, 0.5), "compress:\nless I(past; code)")
    note(ax, (0.85, 0.5), "predict:\nmore I(code; future)")
    note(ax, (0.5, 0.06), "minimise  I(past; code) − β I(code; future)  over  p(code | past)")
    return figure
