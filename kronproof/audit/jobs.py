"""What workers ask of the search and the kernel."""

from __future__ import annotations

from dataclasses import dataclass, replace
from typing import TYPE_CHECKING

from kronproof.audit.checks import Outcome, compact
from kronproof.logic import Claim, ClaimError, Declaration, Point, Term, apply, equation
from kronproof.runtime.limits import now

if TYPE_CHECKING:
    from kronproof.audit.doubts import Decider, Found, Refute, Satisfy
    from kronproof.kernel import Verdict

_CAPPED = (
    "The inequality holds, but it is not shown to be an order of growth: the hypotheses may keep "
    "a variable of beyond= from growing. Drop the one that caps it, or state the inequality itself."
)


@dataclass(frozen=True)
class Decide:
    """Check a claim at its recorded witnesses and, if none of them breaks it, decide it.

    For an order of growth, a proof counts only with a proof of one of the claims in `growth`.
    `case` may show that the hypotheses can be met, if it has a value for each variable.
    """

    claim: Claim
    seconds: float
    witnesses: tuple[Point, ...] = ()
    growth: tuple[Claim, ...] | None = None
    fresh: bool = True
    case: Point | None = None
    modules = ("kronproof.search.preload",)

    def __call__(self) -> Outcome:
        from kronproof.kernel import Rejected

        decide = _decider(self.fresh)
        verdicts, rejected, end = [], [], now() + self.seconds
        share = self.seconds / (len(self.witnesses) + 1)
        for point in self.witnesses:
            try:
                verdicts.append(self._at(point, share))
            except (Rejected, ClaimError) as error:
                rejected.append(str(error))
        verdicts = verdicts or [decide(self.claim, seconds=share, hints=self._cases())]
        first, *others = map(_packed, verdicts)
        if first["verdict"] == "proved" and not self._can_grow(end):
            first = {"verdict": "undecided", "detail": _CAPPED}
        return first | {"other_witnesses": others, "rejected_witnesses": rejected}

    def _cases(self) -> list[Point]:
        names = [declaration.name for declaration in self.claim.variables]
        if self.case is None or not self.case.keys() >= set(names):
            return []
        return [{name: self.case[name] for name in names}]

    def _can_grow(self, end: float) -> bool:
        if self.growth is None:
            return True
        decide = _decider(self.fresh)
        share = max(end - now(), 0) / (len(self.growth) + 1)
        return any(decide(claim, seconds=share).kind == "proved" for claim in self.growth)

    def _at(self, point: Point, seconds: float) -> Verdict:
        from kronproof.kernel import Rejected
        from kronproof.search.judge import confirm

        decide = _decider(self.fresh)
        variables = self.claim.variables
        known = {d.name: point[d.name] for d in variables if d.name in point}
        if len(known) < len(variables):
            pins = [pin for d in variables if d.name in known for pin in _pins(d, known[d.name])]
            narrowed = replace(self.claim, given=(*self.claim.given, *pins))
            found = decide(narrowed, seconds=seconds, hints=[known]).witness
            if found is None:
                raise Rejected("no values of the other variables were found to complete it")
            known = {**found, **known}
        return confirm(self.claim, known, seconds)


@dataclass(frozen=True)
class Doubt:
    """Run a search of `doubts` for this long."""

    search: Refute | Satisfy
    seconds: float
    fresh: bool = True

    @property
    def modules(self) -> tuple[str, ...]:
        return self.search.modules

    def __call__(self) -> Found:
        return self.search(self.seconds, _decider(self.fresh))


def _decider(fresh: bool) -> Decider:
    """`decide`, without the cache of proofs or with it."""
    from kronproof.search import decide
    from kronproof.search.remembered import decide_remembering

    return decide if fresh else decide_remembering


def _pins(declaration: Declaration, value: Term) -> list[Term]:
    """Equations that hold a number, or a list of numbers, at its value."""
    if declaration.symbol.op == "variable":
        return [equation(declaration.symbol, value)]
    if declaration.shape or len(declaration.ranges) != 1:
        return []
    ((lower, upper),) = declaration.ranges
    members = (apply("at", declaration.symbol, lower + n) for n in range(len(value.args)))
    return [equation(upper - lower + 1, len(value.args)), *map(equation, members, value.args)]


def _packed(verdict: Verdict) -> Outcome:
    from kronproof.search.margin import margin

    outcome = verdict.evidence()  # the parent has the claim
    if verdict.kind in ("refuted", "gap") and verdict.witness is not None:
        outcome["margin"] = margin(verdict.claim, verdict.witness)
    if verdict.kind == "proved" and verdict.claim.premises:
        outcome["detail"] = "True for all admissible values, if the steps that it uses are."
    return compact(outcome)
