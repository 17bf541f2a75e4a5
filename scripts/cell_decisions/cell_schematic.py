"""Two views of a cell's decision: Bayesian learning, and drift with diffusion."""

from predib.plotting.schematic import arrow, box, canvas, note
from predib.plotting.style import FUTURE, GREY, PAST, PRIOR, Sheet, sheet


def run() -> Sheet:
    figure = sheet(3, width=5.6)
    canvas(ax := figure.add_subplot())
    environment = box(ax, (0.15, 0.85), "environment y\n(fast)", PRIOR)
    state = box(ax, (0.85, 0.85), "inner state x\n(slow)", PAST)
    learning = box(ax, (0.24, 0.45), "Bayesian learning:\nposterior becomes prior", GREY)
    forces = box(ax, (0.76, 0.45), "Fokker-Planck:\ndrift −σ (β S(x) + β′)", GREY)
    steady = box(ax, (0.5, 0.08), "steady state  p(x) ∝ exp(−β ∫ S dx − β′ x)", FUTURE)
    arrow(ax, environment, state, arrowstyle="<|-|>")
    note(ax, (0.5, 0.91), "sensing p(y | x), of entropy S(x)")
    for start, view in (environment, learning), (state, forces):
        arrow(ax, start, view)
        arrow(ax, view, steady)
    return figure
