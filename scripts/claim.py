"""A claim, and how its verdict follows from its criterion.

A criterion is one or more conditions. All met is `holds`, none is `differs`, and some is `partly`.
Every claim is judged under one reading, and its verdict under any other is shown beside it.
"""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from inspect import signature
from typing import Any, Literal, NamedTuple

import numpy as np
import xarray as xr

from scripts.common import READINGS, Results, parameters

ROUNDING = 1e-9
Given = dict[str, Any]  # config values that a statement is tied to
# A theorem cannot fail under a correct solver, and a model of ours cannot refute a source.
Basis = Literal["exact", "data", "simulation", "theorem"]
COULD_HAVE_FAILED = ("exact", "data")
# Studies that a claim may rest on, and how to get each one run.
STUDIES = {
    "elowitz": "the chapter's cells are a download: set report.examples to true",
    "treebank_words": "tagged text is a download: set report.examples to true",
    "newsgroups": "no example has these posts: add a documents study named newsgroups, with labels",
}


class Outcome(NamedTuple):
    met: Any  # a boolean, or any array of them
    measured: str
    reading: str = ""


class Finding(NamedTuple):
    verdict: str
    measured: str
    reading: str = ""
    others: tuple[Finding, ...] = ()


def read_as(own: Outcome, *others: Outcome) -> Finding:
    """Judge by the source's own reading, and keep what the others give."""
    verdict = "holds" if np.all(own.met) else "partly" if np.any(own.met) else "differs"
    return Finding(verdict, own.measured, own.reading, tuple(map(read_as, others)))


def read_either_way(*outcomes: Outcome) -> Finding:
    """Judge where the source gives no way to choose: the verdict `depends`, unless all agree."""
    first, *rest = findings = tuple(map(read_as, outcomes))
    measured = "; ".join(f"{each.reading}: {each.measured}" for each in findings)
    if all(each.verdict == first.verdict for each in rest):
        return Finding(first.verdict, measured)
    return Finding("depends", measured, "left open by the source", findings)


def not_judged(reason: str) -> Finding:
    return Finding("not_judged", reason)


class NotCovered(Exception):
    """The config has moved away from the case that the claim is about."""


Check = Callable[..., Outcome | Finding]


@dataclass(frozen=True)
class Claim:
    """`check` takes the results that it needs, by name. Its name is the claim's id."""

    source: str
    place: str  # in the source
    figure: str
    claim: str
    criterion: str
    basis: Basis
    check: Check
    given: Given = field(default_factory=dict)

    @property
    def id(self) -> str:
        return self.check.__name__

    def judge(self, results: Results) -> dict[str, Any]:
        """Return the claim's row of claims.csv."""
        found = self._under_every_reading(results)
        was_tested = found.verdict not in ("not_judged", "not_applicable")
        return {
            "id": self.id,
            "source": self.source,
            "figure": self.figure,
            "claim": self.claim,
            "criterion": self.criterion,
            "measured": found.measured,
            "verdict": found.verdict,
            "reading": found.reading or "as stated",
            "other_verdicts": "; ".join(f"{o.reading}: {o.verdict}" for o in found.others),
            "other_measured": "; ".join(f"{o.reading}: {o.measured}" for o in found.others),
            "place": self.place,
            "basis": self.basis,
            "counted": was_tested and self.basis in COULD_HAVE_FAILED,
        }

    def _under_every_reading(self, results: Results) -> Finding:
        names = signature(self.check).parameters
        if absent := [name for name in names if name not in results]:
            return not_judged(STUDIES[absent[0]])
        inputs = [results[name] for name in names]
        key = next((key for key in READINGS if inputs and key in inputs[0].dims), None)
        if key is None:
            return self._finding(inputs)

        def under(value: str) -> Finding:
            found = self._finding([each.sel({key: value}) for each in inputs])
            reading = ", ".join(filter(None, [READINGS[key][value], found.reading]))
            return found._replace(reading=reading)

        chosen, *others = map(under, inputs[0][key].values)
        return chosen._replace(others=(*others, *chosen.others))

    def _finding(self, inputs: list[xr.Dataset]) -> Finding:
        try:
            for key, value in self.given.items():
                if not np.array_equal(used := parameters(inputs[0])[key], value):
                    raise NotCovered(
                        f"the statement is for {key} = {value}, and the config has {used}"
                    )
            found = self.check(*inputs)
        except NotCovered as reason:
            return Finding("not_applicable", str(reason))
        return read_as(found) if isinstance(found, Outcome) else found


class Claims(list[Claim]):
    """The claims of one source, gathered by using the list as a decorator."""

    def __init__(self, source: str) -> None:
        self.source = source

    def __call__(
        self,
        place: str,
        figure: str,
        claim: str,
        criterion: str,
        basis: Basis = "exact",
        **given: Any,
    ) -> Callable[[Check], Check]:
        def register(check: Check) -> Check:
            self.append(Claim(self.source, place, figure, claim, criterion, basis, check, given))
            return check

        return register


def require(covered: Any, what: str) -> None:
    if not covered:
        raise NotCovered(f"the statement needs {what}, which the config leaves out")


def listed(values: Iterable, spec: str = ".3g") -> str:
    return ", ".join(format(value, spec) for value in np.ravel(np.asarray(values)))


def log_slope(values: xr.DataArray) -> float:
    """Return the exponent of the power law between the ends of a one-dimensional array."""
    along = values[values.dims[0]].values
    return float(np.log(abs(values[-1] / values[0])) / np.log(along[-1] / along[0]))
