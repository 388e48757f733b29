"""What `enumerated` and `simulated` share: a statement, held against code at stated cases.

The author's function gives what a case cannot: the statement's random variables or its opaque
quantities. Such a step is `tested` or `refuted`, and never `proved`.
"""

from __future__ import annotations

import inspect
from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass
from functools import update_wrapper
from itertools import product
from typing import Any

from kronproof.audit.checks import Finding
from kronproof.audit.errors import naming
from kronproof.audit.names import name_of, read_value
from kronproof.audit.paper import Paper
from kronproof.audit.stated import as_decimal
from kronproof.audit.steps import Options, Step, by_name
from kronproof.logic import TRUE, Claim, ClaimError, Term

Case = Mapping[Any, Any]  # values, keyed by symbols or by their names
Function = Callable[..., Any]


def grid(**values: Iterable[Any]) -> list[dict[str, Any]]:
    """Every combination of the values, as cases: `grid(n=[2, 3], k=range(4))`."""
    return [dict(zip(values, chosen, strict=True)) for chosen in product(*values.values())]


def adding(
    paper: Paper,
    label: str,
    statement: Any,
    cases: Iterable[Case],
    options: Options,
    kind: Callable[..., Any],
    **settings: Any,
) -> Callable[[Function], Step]:
    """The decorator that makes a step of a function, through this `kind` of `CaseTest`."""

    def decorate(function: Function) -> Step:
        with naming(f"step {label}"):
            types = by_name(options.get("vars", {}))
            read = paper.names.state(statement, options.get("given", ()), types)
            named = [{name_of(x): case[x] for x in case} for case in cases]
            test = kind(function, read.claim.without_lets(), named, **settings)
        # Under the author's name, a worker finds the test by importing the author's module.
        update_wrapper(test, function, updated=())
        paper.check(label, states=statement, **options)(test)
        return paper[label]

    return decorate


@dataclass
class CaseTest:
    """What both kinds of step share: a claim, and the cases at which it is read."""

    function: Function
    claim: Claim
    cases: list[dict[str, Any]]

    def __post_init__(self) -> None:
        self.random = sorted(d.name for d in self.claim.variables if d.is_random)
        self.unknowns = {*self.random, *self.claim.opaque}
        if bool(self.random) == bool(self.claim.opaque):
            raise ClaimError(
                "the statement needs an opaque quantity or a random variable, not both"
            )
        self.inputs = [d for d in self.claim.variables if d.name not in self.unknowns]
        parameters = inspect.signature(self.function).parameters.values()
        self.named = {x.name for x in parameters if x.kind is not x.VAR_KEYWORD}
        self.takes_all = len(self.named) < len(parameters)
        required = {x.name for x in parameters if x.default is x.empty} & self.named
        needed = {d.name for d in self.inputs} | required - {"rng"}
        for case in self.cases:
            if missing := sorted(needed - case.keys()):
                raise ClaimError(f"a case has no value for {', '.join(missing)}")

    def admissible(self) -> Iterator[tuple[dict[str, Any], dict[str, Term]]]:
        """The cases that meet the hypotheses on the inputs, each with its exact point."""
        from kronproof.kernel.witness import Status, read_at

        given = [h for h in self.claim.given if self.unknowns.isdisjoint(x.name for x in h.free)]
        domain = Claim(variables=tuple(self.inputs), given=tuple(given), show=TRUE)
        for case in self.cases:
            point = {d.name: read_value(as_decimal(case[d.name])) for d in self.inputs}
            if read_at(domain, point).status is Status.HOLDS:
                yield case, point

    def call(self, case: Mapping[str, Any]) -> Any:
        return self.function(**{x: case[x] for x in case if self.takes_all or x in self.named})


NO_CASE = Finding("undecided", "No case meets the hypotheses: add one that does.")
