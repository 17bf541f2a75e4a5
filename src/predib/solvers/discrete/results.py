"""Codes as labelled datasets, in bits and on the states of the user's table."""

from dataclasses import dataclass

import numpy as np
import xarray as xr

from predib.information import LN2, Array, without_rounding
from predib.joint.discrete import DiscreteJoint
from predib.labelled import known, quantity
from predib.solvers.discrete.problem import Code, Problem


@dataclass(frozen=True)
class Point:
    problem: Problem
    beta: float
    code: Code
    gap: float = np.nan
    starts: int = 0
    agreed: int = 0


def as_curve(joint: DiscreteJoint, points: list[Point], clusters: int | None) -> xr.Dataset:
    """Return the points as a dataset. The list is emptied as it goes, to halve peak memory."""
    pasts, futures = joint.table.shape
    width = min(clusters or 0, pasts)
    width = max(width, *(len(point.code) for point in points))
    curve = xr.Dataset(
        {
            **known(
                "point",
                beta=[point.beta for point in points],
                i_past=[in_bits(point.code.i_past) for point in points],
                i_future=[in_bits(point.code.i_future) for point in points],
                codes=[len(point.code) for point in points],
            ),
            **known((), information=joint.information),
            "converged": quantity(
                "point", [point.code.converged for point in points], "the iteration settled"
            ),
            "starts": quantity(
                "point", [point.starts for point in points], "independent random starts"
            ),
            "agreed": quantity(
                "point", [point.agreed for point in points], "those that reached this objective"
            ),
            "gap": quantity(
                "point",
                [point.gap / LN2 for point in points],
                "estimated distance of the objective from its optimum; NaN if clusters are limited",
                "bits",
            ),
        },
        coords=state_coordinates(joint, width),
    )
    precision = min((point.code.encoder.dtype for point in points), key=lambda kind: kind.itemsize)
    encoders = np.zeros((len(points), pasts, width), precision)
    decoders = np.empty((len(points), width, futures))
    while points:
        point = points.pop()
        _expand(point.problem, point.code, encoders[len(points)], decoders[len(points)])
    return curve.assign(
        encoder=quantity(("point", "past", "code"), encoders, "p(code | past)"),
        decoder=quantity(("point", "code", "future"), decoders, "p(future | code)"),
    )


def state_coordinates(joint: DiscreteJoint, codes: int) -> dict[str, xr.Variable]:
    return {
        "past": quantity("past", joint.past_labels, "state of the past"),
        "future": quantity("future", joint.future_labels, "state of the future"),
        "code": quantity("code", np.arange(codes), "value of the code"),
    }


def in_bits(nats: float) -> float:
    return without_rounding(nats / LN2, 10)


def _expand(problem: Problem, code: Code, encoder: Array, decoder: Array) -> None:
    """Fill in one encoder and decoder, with codes in the order of the pasts that they stand for."""
    occurring, joint = problem.occurring, problem.joint
    weights, by_state = code.table.sum(axis=1), code.encoder.T[problem.state_of]
    order = np.argsort((occurring * joint.prior[occurring]) @ by_state / weights, kind="stable")
    # A past that never occurs says nothing, and a code that is never used predicts nothing.
    encoder[:, : len(code)] = weights[order] / weights.sum()
    encoder[occurring, : len(code)] = by_state[:, order]
    decoder[:] = 0
    decoder[:, problem.columns] = problem.marginal
    decoder[: len(code), problem.columns] = (code.table / weights[:, None])[order]
