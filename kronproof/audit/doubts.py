"""Putting what a step takes on trust to the test: a search for examples, and for objections."""

from __future__ import annotations

from collections.abc import Callable, Hashable, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from fractions import Fraction
from itertools import combinations
from typing import TYPE_CHECKING, NamedTuple

from kronproof.audit.checks import Outcome
from kronproof.audit.plan import Node
from kronproof.kernel.argument.quantities import Moves
from kronproof.kernel.argument.satisfiability import (
    Examples,
    System,
    plain_part,
    systems_to_doubt,
    systems_to_satisfy,
)
from kronproof.kernel.argument.writing import examples_data, values_data
from kronproof.logic import Claim, ClaimError, Point, conjuncts, number, symbols
from kronproof.runtime.limits import now

if TYPE_CHECKING:
    from kronproof.kernel import Verdict

    Decider = Callable[..., Verdict]  # with the arguments of `search.decide`

DOUBT_SECONDS = 1.0  # of search for an objection, where nothing has to be proved
_GLANCE_SECONDS = 0.2
_GUESS_SECONDS = 1.0
_TIME_STEP = 0.25  # a search that ran out of time is remembered only under the very same limit
_MAX_POINTS = 4  # at which to ask whether any values at all meet a system


class Found(NamedTuple):
    """Records for the report: of examples that are proved, or of an objection."""

    examples: Outcome | None = None
    objection: Outcome | None = None


@dataclass(frozen=True)
class Refute:
    """Look for a witness against what a step says without opaque quantities or premises.

    Attributes:
        case: Values that meet the hypotheses of a conclusion. If the kernel can evaluate no part
            of it there, as with most means under a normal law, the search is a short one.
    """

    claim: Claim
    case: Point | None = None
    modules = ("kronproof.search.preload",)

    @property
    def question(self) -> Hashable:
        return Refute, self.claim, repr(self.case)

    def _is_beyond_evaluation(self) -> bool:
        from kronproof.kernel.witness import Status, read_at

        if self.case is None or any(d.name not in self.case for d in self.claim.variables):
            return False
        parts = (replace(self.claim, given=(), show=x) for x in conjuncts([self.claim.show]))
        return all(read_at(part, self.case).status is Status.UNSETTLED for part in parts)

    def __call__(self, seconds: float, decide: Decider) -> Found:
        most = _GLANCE_SECONDS if self._is_beyond_evaluation() else DOUBT_SECONDS
        verdict = decide(self.claim, seconds=min(seconds, most), witness_only=True)
        if verdict.witness is None:
            return Found()
        evidence = verdict.to_json()
        detail = f"Taken on its own, it is {verdict.kind}. {verdict.detail}"
        found = {"detail": detail, "witness": evidence["witness"], "against": None}
        return Found(objection=found | {"evidence": evidence})


@dataclass(frozen=True)
class Satisfy:
    """Look for examples that meet a system, and for values at which nothing does.

    Attributes:
        named: The author's examples.
        is_required: Whether a standing needs the examples, or only the lack of an objection.
    """

    system: System
    named: tuple[Examples, ...] = ()
    is_required: bool = False
    modules = ("kronproof.search.preload", "kronproof.audit.examples")

    @property
    def question(self) -> Hashable:
        return Satisfy, self.system, repr(self.named), self.is_required

    def __call__(self, seconds: float, decide: Decider) -> Found:
        seconds = seconds if self.is_required else min(seconds, DOUBT_SECONDS)
        return _Search(self, seconds, decide).run()


def doubts_of(node: Node, nodes: Mapping[str, Node]) -> list[Refute | Satisfy]:
    """The searches that a step's standing needs, beside that for its verdict."""
    deduction = node.deduction
    case = node.step.case if node.step.kind == "claim" else None
    claim = plain_part(deduction)
    found: list[Refute | Satisfy] = [Refute(claim, case)] if claim else []
    found += [Satisfy(system) for system in systems_to_doubt(deduction)]
    for system in systems_to_satisfy(deduction):
        sources = (node, *(nodes[assertion.label] for assertion in system.assertions))
        named = tuple(source.examples for source in sources if source.examples.values)
        found.append(Satisfy(system, named, is_required=True))
    return found


class _Search:
    def __init__(self, job: Satisfy, seconds: float, decide: Decider) -> None:
        self.job, self.system, self.end = job, job.system, now() + seconds
        self.decide = decide
        self.verdicts: dict[Claim, Verdict] = {}
        self.points: list[Point] = []

    def run(self) -> Found:
        from kronproof.audit.examples import guesses

        for position, examples in enumerate(guesses(self.system, self.job.named)):
            if now() >= self.end or (len(self.points) >= _MAX_POINTS and not self.job.is_required):
                break
            try:
                claims = self.system.met_by(examples)
            except ClaimError:
                continue
            # An author's example is worth more time than a guess.
            seconds = (self.end - now()) / 2 if self.job.named and not position else _GUESS_SECONDS
            if (failure := self._first_failure(claims, seconds)) is None:
                evidence = [self.verdicts[claim].to_json() for claim in claims]
                return Found({"examples": examples_data(examples), "evidence": evidence})
            if failure.witness is not None and (objection := self._objection(failure.witness)):
                return Found(objection=objection)
        return Found()

    def _decide(self, claim: Claim, seconds: float) -> Verdict:
        if claim not in self.verdicts:
            start = now()
            seconds = max(min(seconds, self.end - start), 0.01)
            seconds = round(seconds / _TIME_STEP) * _TIME_STEP or seconds
            self.verdicts[claim] = self.decide(claim, seconds=seconds)
            if self.verdicts[claim].out_of_time:  # it costs as much when it comes from the cache
                self.end -= max(start + seconds - now(), 0)
        return self.verdicts[claim]

    def _first_failure(self, claims: Sequence[Claim], seconds: float) -> Verdict | None:
        known_first = sorted(claims, key=lambda claim: claim not in self.verdicts)
        verdicts = (self._decide(claim, seconds) for claim in known_first)
        return next((verdict for verdict in verdicts if verdict.kind != "proved"), None)

    def _objection(self, witness: Point) -> Outcome | None:
        """Where one guess fails, all values may."""
        said = symbols(*(x for each in self.system.assertions for x in each.claim.conditions))
        numbers = [x for x in said if x.op == "variable" and self.system.is_plain(x)]
        point = {x.name: witness[x.name] for x in numbers if x.name in witness}
        if point in self.points or len(self.points) >= _MAX_POINTS:
            return None
        self.points.append(point)
        for part, values, trials in self._attempts(point):
            with suppress(ClaimError):
                verdict = self._decide(part.unmet_at(values, trials), _GUESS_SECONDS / 2)
                if verdict.kind == "proved":
                    return self._record(part, values, trials, verdict)
        return None

    def _attempts(self, point: Point) -> Iterator[tuple[System, Moves, list[Moves]]]:
        system = self.system
        labels = [assertion.label for assertion in system.assertions]
        pairs = combinations(labels, 2) if len(labels) > 2 else ()
        for part in (system, *map(system.part, pairs)):
            yield part, {x: point[x] for x in point if x in part.variables}, []
        free = [x for x in point if not any(q.depends_on(x) for q in system.unknowns)]
        if free:
            unknowns = (q.declaration.symbol for q in system.unknowns)
            nearby = [x + step for x in unknowns if x.op == "variable" for step in (1, -1)]
            values = [*map(number, (0, 1, 2, Fraction(1, 2), Fraction(1, 3))), *nearby]
            trials: list[Moves] = [{x: point[x] for x in free}]
            for name in free:
                kind = system.variables[name].symbol.kind
                trials += [{**trials[0], name: x} for x in values if kind.includes(x.kind)]
            yield system, {x: point[x] for x in point if x not in free}, trials

    def _record(self, part: System, point: Moves, trials: list[Moves], proof: Verdict) -> Outcome:
        names = " and ".join(quantity.name for quantity in part.unknowns)
        labels = [assertion.label for assertion in part.assertions]
        what = f"what {' and '.join(labels)} assume{'s' if len(labels) == 1 else ''}"
        return {
            "detail": f"No value of {names}, with the declared signs, meets {what}.",
            "witness": values_data(point),
            "against": self.system.key,
            "parts": labels,
            "trials": [*map(values_data, trials)],
            "evidence": proof.to_json(),
        }
