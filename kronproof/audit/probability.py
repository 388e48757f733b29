"""Steps about expectations, held against the real construction at stated cases.

The statement names each expectation by an opaque quantity, and the author's function computes it
exactly or draws from it. Such a step is `tested` or `refuted`, and never `proved`.
"""

from __future__ import annotations

import inspect
from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass
from functools import update_wrapper
from itertools import product
from math import inf, nextafter
from typing import TYPE_CHECKING, Any, Unpack

from kronproof.audit.checks import Finding
from kronproof.audit.errors import naming
from kronproof.audit.names import name_of, read_value
from kronproof.audit.paper import Paper
from kronproof.audit.steps import Options, Step
from kronproof.terms import TRUE, Claim, ClaimError, Term, variable

if TYPE_CHECKING:
    from flint import arb

Case = Mapping[Any, Any]  # values, keyed by symbols or by their names
Function = Callable[..., Any]

MAX_DRAWS = 1_000_000


def grid(**values: Iterable[Any]) -> list[dict[str, Any]]:
    """Every combination of the values, as cases: `grid(n=[2, 3], k=range(4))`."""
    return [dict(zip(values, chosen, strict=True)) for chosen in product(*values.values())]


def enumerated(
    paper: Paper, label: str, statement: Any, *, cases: Iterable[Case], **options: Unpack[Options]
) -> Callable[[Function], Step]:
    """Make a step of a function that computes the statement's opaque quantities exactly.

    The function takes any of a case's values by name. It returns an integer or a fraction, such
    as a `Law.mean`, or for several quantities a mapping from each to its value. Cases that break
    the hypotheses are skipped. The function's docstring says what the step is about.
    """
    return _adding(paper, label, statement, cases, options, _Enumeration)


def simulated(
    paper: Paper,
    label: str,
    statement: Any,
    *,
    cases: Iterable[Case],
    draws: int,
    within: tuple[float, float],
    seed: int = 0,
    **options: Unpack[Options],
) -> Callable[[Function], Step]:
    """Make a step of a function that draws the variable whose mean the statement bounds.

    A true statement is refuted with probability at most 1e-9, over all of the cases together.

    Args:
        statement: An opaque quantity alone on one side of `<=`, `>=` or `==`.
        cases: Values of the other variables. The function takes any of them by name, and a NumPy
            generator as `rng`. It returns one draw, or a vector of independent draws.
        draws: How many to take in each case.
        within: Limits that no draw can pass. One of them may be `math.inf` or `-math.inf`.
    """
    with naming(f"step {label}"):
        if not (isinstance(draws, int) and 1 <= draws <= MAX_DRAWS):
            raise ClaimError(f"draws must be an integer from 1 to {MAX_DRAWS:,}, not {draws!r}")
        if len(within) != 2 or not within[0] < within[1] or tuple(within) == (-inf, inf):
            raise ClaimError("write within=(least, most), with at least one of them finite")
    settings = {"draws": draws, "within": within, "seed": seed}
    return _adding(paper, label, statement, cases, options, _Simulation, **settings)


def _adding(
    paper: Paper,
    label: str,
    statement: Any,
    cases: Iterable[Case],
    options: Options,
    kind: Callable[..., Any],
    **settings: Any,
) -> Callable[[Function], Step]:
    def decorate(function: Function) -> Step:
        with naming(f"step {label}"):
            read = paper.names.state(statement, options.get("given", ()), options.get("vars", {}))
            named = [{name_of(x): case[x] for x in case} for case in cases]
            test = kind(function, read.claim.without_lets(), named, **settings)
        # Under the author's name, a worker finds the test by importing the author's module.
        update_wrapper(test, function, updated=())
        paper.check(label, states=statement, **options)(test)
        return paper[label]

    return decorate


@dataclass
class _Test:
    """What both kinds of step share: a claim, and the cases at which it is read."""

    function: Function
    claim: Claim
    cases: list[dict[str, Any]]

    def __post_init__(self) -> None:
        if not self.claim.opaque:
            raise ClaimError("the statement needs an opaque quantity, to stand for the mean")
        self.inputs = [d for d in self.claim.variables if d.name not in self.claim.opaque]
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

        given = [
            h for h in self.claim.given if all(x.name not in self.claim.opaque for x in h.free)
        ]
        domain = Claim(variables=tuple(self.inputs), given=tuple(given), show=TRUE)
        for case in self.cases:
            point = {d.name: read_value(_decimal(case[d.name])) for d in self.inputs}
            if read_at(domain, point).status is Status.HOLDS:
                yield case, point

    def call(self, case: Mapping[str, Any]) -> Any:
        return self.function(**{x: case[x] for x in case if self.takes_all or x in self.named})


_NO_CASE = Finding("undecided", "No case meets the hypotheses: add one that does.")


class _Enumeration(_Test):
    def __call__(self) -> Finding:
        from kronproof.kernel.witness import Status, read_at

        held = 0
        for case, point in self.admissible():
            means = self._means(case)
            status, reason = read_at(self.claim, point | means)
            if status is Status.FAILS:
                return Finding("refuted", f"By exact enumeration, {reason}.", witness=case | means)
            if status in (Status.UNDEFINED, Status.UNSETTLED):
                return Finding("undecided", f"At {case | means}, {reason or status.value}.")
            held += status is Status.HOLDS
        detail = f"It holds in {_count(held)}, with each mean found by exact enumeration."
        return Finding("tested", detail, cases=held) if held else _NO_CASE

    def _means(self, case: Mapping[str, Any]) -> dict[str, Term]:
        found, wanted = self.call(case), self.claim.opaque
        means = found if isinstance(found, Mapping) else {wanted[0]: found}
        if missing := set(wanted) - set(map(name_of, means)):
            raise ClaimError(f"the function gave no value for {', '.join(sorted(missing))}")
        return {name_of(x): read_value(means[x]) for x in means if name_of(x) in wanted}


@dataclass
class _Simulation(_Test):
    draws: int
    within: tuple[float, float]
    seed: int

    def __post_init__(self) -> None:
        super().__post_init__()
        show, (name, *others) = self.claim.show, self.claim.opaque
        sides = show.args if show.op in ("<=", ">=", "==") else ()
        bounds = [side for side in sides if all(x.name != name for x in side.free)]
        if others or len(bounds) != 1 or name not in (side.name for side in sides):
            raise ClaimError("one opaque quantity must stand alone on a side of <=, >= or ==")
        self.bound, mean = bounds[0], variable(name)
        signs = (mean >= 0, mean > 0) if self.within[0] >= 0 else ()
        if unknown := [h for h in self.claim.given if mean in h.free and h not in signs]:
            raise ClaimError(f"draws cannot establish the hypothesis {unknown[0]}: remove it")
        # For each thing that is claimed, whether a mean above the bound would break it.
        is_upper = (show.op == "<=") == (self.bound is sides[1])
        self.sides = (True, False) if show.op == "==" else (is_upper,)
        if show.op == "==" and inf in map(abs, self.within):
            raise ClaimError("an equality needs both limits of within= to be finite")

    def __call__(self) -> Finding:
        admissible = list(self.admissible())
        tests = len(admissible) * len(self.sides)
        shown, weak = [], []
        for position, (case, point) in enumerate(admissible):
            bound, sample = self._bound(point), self._sample(case, position)
            shown.append(f"{sum(sample) / len(sample):.4g} against {float(bound):.4g}")
            for above in self.sides:
                if (chance := self._refutation(sample, bound, above, tests)) is not None:
                    detail = (
                        f"A statistical test: the mean of {self.draws:,} draws is {shown[-1]}. "
                        f"The error probability is at most {chance:.1e}."
                    )
                    return Finding("refuted", detail, witness=case, error_probability=chance)
                if not self._is_informative(sample, bound, above, tests):
                    weak.append(f"at {case}, where the mean is {shown[-1]}")
        if weak:
            advice = "Take more draws, narrower limits or another case."
            return Finding("undecided", f"The draws can tell nothing {weak[0]}. {advice}")
        means = "; ".join(shown[:4]) + "; ..." * (len(shown) > 4)
        detail = f"It survives {self.draws:,} draws in {_count(len(shown))}. Means: {means}."
        return Finding("tested", detail, cases=len(shown)) if shown else _NO_CASE

    def _bound(self, point: Mapping[str, Term]) -> arb:
        from flint import arb, ctx

        from kronproof.kernel.evaluate import Evaluator

        starts: dict[Term, tuple[int, ...]] = {}
        at = Evaluator({d.symbol: point[d.name] for d in self.inputs}, starts)
        with ctx.workprec(256):
            for d in self.inputs:
                starts[d.symbol] = tuple(at.integer(lower) for lower, _ in d.ranges)
            return arb(at.value(self.bound))

    def _sample(self, case: Mapping[str, Any], position: int) -> list[float]:
        import numpy as np

        arguments = {**case, "rng": np.random.default_rng([self.seed, position])}
        sample: list[float] = []
        while len(sample) < self.draws:
            batch = np.atleast_1d(np.asarray(self.call(arguments), dtype=float))
            if batch.ndim > 1 or not batch.size:
                raise ClaimError("the function must return one draw, or a vector of draws")
            inside = np.isfinite(batch) & (self.within[0] <= batch) & (batch <= self.within[1])
            if not inside.all():
                raise ClaimError(f"the draw {batch[~inside][0]} is not within {self.within}")
            sample += batch.tolist()
        return sample[: self.draws]

    def _refutation(self, sample: list[float], bound: arb, above: bool, tests: int) -> float | None:
        """The error probability, rounded up, if the sample shows the mean to be past the bound."""
        from kronproof.kernel.statistics import refutation

        limit = self.within[not above]
        if abs(limit) == inf:
            return None
        chance = refutation(sample, mean=bound, limit=limit, above=above, tests=tests)
        return None if chance is None else nextafter(float(chance), inf)

    def _is_informative(self, sample: list[float], bound: arb, above: bool, tests: int) -> bool:
        """Whether other draws could have refuted this side, or these refute its opposite."""
        worst = [min(max(self.within[above], -1e300), 1e300)] * self.draws
        return bool(
            self._refutation(worst, bound, above, tests)
            or self._refutation(sample, bound, not above, tests)
        )


def _decimal(value: Any) -> Any:
    """A float in a case is read as the decimal that it prints as, so 0.1 is 1/10."""
    value = value.tolist() if hasattr(value, "tolist") else value
    if isinstance(value, list | tuple):
        return [*map(_decimal, value)]
    return str(value) if isinstance(value, float) else value


def _count(cases: int) -> str:
    return f"{cases:,} case{'s' * (cases != 1)}"
