"""Checks on the lists of values that several systems' settings hold."""

from pydantic import AfterValidator


def _distinct(values: list) -> list:
    if not 1 <= len(values) <= 12 or len(set(values)) < len(values):
        raise ValueError("should hold 1 to 12 values, all different")
    return values


def _rising(pair: tuple[float, float]) -> tuple[float, float]:
    if pair[0] >= pair[1]:
        raise ValueError("should be a lower value and then a higher one")
    return pair


Distinct = AfterValidator(_distinct)
Rising = AfterValidator(_rising)
