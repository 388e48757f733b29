"""What workers are asked to do. Each job returns a verdict as plain data."""

from __future__ import annotations

import json
import pickle
import sys
from collections.abc import Mapping
from dataclasses import dataclass, replace
from importlib import import_module
from typing import TYPE_CHECKING, Any

from kronproof.audit.checks import Check, Outcome
from kronproof.audit.names import statement_of
from kronproof.terms import Claim, ClaimError, Declaration, Point, Term, apply, equation

if TYPE_CHECKING:
    from kronproof.kernel import Verdict

# Checks by module and label, so that a worker finds its own copy by importing that module.
CHECKS: dict[tuple[str, str, str], Check] = {}


@dataclass(frozen=True)
class Decide:
    """Check a claim at its recorded witnesses and, if none of them breaks it, decide it."""

    claim: Claim
    seconds: float
    witnesses: tuple[Point, ...] = ()
    modules = ("kronproof.search",)

    def __call__(self) -> Outcome:
        from kronproof.kernel import Rejected
        from kronproof.search import decide

        verdicts, rejected = [], []
        share = self.seconds / (len(self.witnesses) + 1)
        for point in self.witnesses:
            try:
                verdicts.append(self._at(point, share))
            except (Rejected, ClaimError) as error:
                rejected.append(str(error))
        first, *others = map(_packed, verdicts or [decide(self.claim, seconds=share)])
        return first | {"other_witnesses": others, "rejected_witnesses": rejected}

    def _at(self, point: Point, seconds: float) -> Verdict:
        from kronproof.kernel import Rejected, check_witness
        from kronproof.search import decide

        variables = self.claim.variables
        known = {d.name: point[d.name] for d in variables if d.name in point}
        if len(known) < len(variables):
            pins = [pin for d in variables if d.name in known for pin in _pins(d, known[d.name])]
            narrowed = replace(self.claim, given=(*self.claim.given, *pins))
            found = decide(narrowed, seconds=seconds, hints=[known]).witness
            if found is None:
                raise Rejected("no values of the other variables were found to complete it")
            known = {**found, **known}
        return check_witness(self.claim, known)


class RunCheck:
    """Run a step that is Python code."""

    def __init__(self, check: Check, witnesses: tuple[Mapping[str, Any], ...]) -> None:
        self.check, self.witnesses, self.modules = check, witnesses, check.modules

    def __call__(self) -> Outcome:
        outcome = self.check.run(self.witnesses)
        return outcome | _certificate_as_text(outcome)

    def __reduce__(self) -> tuple[Any, ...]:
        for key, check in CHECKS.items():
            if check is self.check and _is_importable(key[0]):
                return _find, (key, self.witnesses)
        import cloudpickle  # a script or a notebook cannot be imported, so its code is sent

        return _load, (cloudpickle.dumps((self.check, self.witnesses)),)


@dataclass(frozen=True)
class Replay:
    """Recheck one step of a report with the kernel alone. It returns what is wrong, if anything."""

    step: Outcome
    modules = ("kronproof.kernel",)

    def __call__(self) -> str | None:
        from kronproof.kernel import Rejected, replay

        try:
            if statement_of(Claim.parse(**self.step["claim"])) != self.step["statement"]:
                return "the statement that is shown is not the claim that was checked"
            for evidence in (self.step, *self.step.get("other_witnesses", ())):
                verdict = replay(evidence | {"claim": self.step["claim"]})
                if verdict.kind != evidence["verdict"]:
                    return f"the kernel says {verdict.kind}"
        except (Rejected, ClaimError) as error:
            return str(error)
        return None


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
    outcome = verdict.to_json()
    del outcome["claim"]  # the parent has it
    return outcome | _certificate_as_text(outcome)


def _certificate_as_text(outcome: Outcome) -> Outcome:
    """As text, thousands of certificates take a tenth of the memory."""
    return {"certificate": json.dumps(outcome.get("certificate"), separators=(",", ":"))}


def _is_importable(module: str) -> bool:
    return module != "__main__" and getattr(sys.modules.get(module), "__spec__", None) is not None


def _find(key: tuple[str, str, str], witnesses: tuple[Mapping[str, Any], ...]) -> RunCheck:
    import_module(key[0])
    return RunCheck(CHECKS[key], witnesses)


def _load(data: bytes) -> RunCheck:
    return RunCheck(*pickle.loads(data))
