"""What a run found: each step's verdict, the standing that follows, and whether it was expected."""

from __future__ import annotations

import json
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, Literal

from kronproof.audit.checks import Outcome
from kronproof.audit.conclusions import Conclusion, conclusions_of
from kronproof.audit.errors import unknown
from kronproof.audit.findings import RootCause, findings_of
from kronproof.audit.names import statement_of
from kronproof.audit.outline import Entry, Outline
from kronproof.audit.plan import Node
from kronproof.audit.record import Record
from kronproof.audit.steps import Erratum
from kronproof.audit.summaries import point_text as point_text
from kronproof.kernel.argument.standing import FAULTS, Standing, counts, evidence_of
from kronproof.kernel.argument.steps import Assumption
from kronproof.kernel.argument.writing import step_data
from kronproof.logic import Claim
from kronproof.syntax.claims import parse_claim

FORMAT = 2
_REPRODUCES = {"false": ("refuted", "ill-posed"), "gap": ("gap",), "typo": FAULTS}

Status = Literal["as recorded", "short", "surprise"]


@dataclass(frozen=True, eq=False, repr=False)
class Result:
    """One step's verdict. It is true in an `if` only when the verdict is `proved`.

    A verdict takes what the step uses for granted. Its `standing` does not.

    Attributes:
        objection: The evidence that the step, or what it assumes, cannot be true on its own.
        satisfiable: For each group of definitions that first meet here, examples if any are proved.
    """

    node: Node
    outcome: Outcome
    seconds: float
    uses: tuple[Result, ...]
    weighed: Standing
    objection: Outcome | None
    satisfiable: tuple[Outcome, ...]

    @property
    def label(self) -> str:
        return self.node.label

    @property
    def verdict(self) -> str:
        """Such as `proved`, `refuted` or `tested`."""
        return self.outcome["verdict"]

    @property
    def detail(self) -> str:
        """One sentence on the evidence."""
        return self.outcome["detail"]

    @property
    def witness(self) -> dict[str, str] | None:
        """The values at which it fails, as text."""
        return self.outcome.get("witness")

    @property
    def claim(self) -> Claim | None:
        """The claim as it was understood."""
        return self.node.claim

    @property
    def statement(self) -> str:
        """The claim in one line or, for a step without one, its words."""
        return statement_of(self.claim) if self.claim else self.node.step.text

    @property
    def erratum(self) -> Erratum | None:
        return None if self.node.rechecked else self.node.erratum

    @property
    def provenance(self) -> str:
        return "ours" if self.node.rechecked else self.node.step.provenance

    @property
    def evidence(self) -> str | None:
        """`kernel`, `test` or `statistical test`; None if there was nothing to check."""
        return self.outcome.get("evidence", evidence_of(self.verdict))

    @property
    def fault_is_reconstructed(self) -> bool:
        """Whether a fault here may be of the auditor's making, and not of the authors'."""
        return self.weighed.fault_is_reconstructed

    @property
    def standing(self) -> str:
        """The worst of this step and of all that it rests on."""
        return self.weighed.level

    @property
    def causes(self) -> tuple[str, ...]:
        """The steps that are, by themselves, as bad as this one's standing."""
        return self.weighed.causes

    @property
    def citations(self) -> tuple[str, ...]:
        """The outside results that it rests on."""
        return self.weighed.citations

    @property
    def assumptions(self) -> tuple[Assumption, ...]:
        """All beneath it that rests on the author's word."""
        return self.node.deduction.assumptions

    @property
    def doubts(self) -> list[str]:
        """Why the step's own standing is worse than its verdict, in sentences."""
        if objection := self.objection:
            where = f"At {point_text(objection['witness'])}. " if objection["witness"] else ""
            return [where + objection["detail"]]
        return [
            f"No values of {', '.join(record['quantities'])} were shown to meet "
            f"{' and '.join(record['definitions']) or 'their signs'} for all values of the other "
            "variables. Name some with example=, or add the hypothesis that is missing."
            for record in self.satisfiable
            if record["examples"] is None
        ]

    @property
    def status(self) -> Status:
        """How the verdict compares with what the paper's record expects."""
        return self._assessment[0]

    @property
    def problem(self) -> str:
        """Why the status is not `as recorded`."""
        return self._assessment[1]

    @property
    def _assessment(self) -> tuple[Status, str]:
        erratum, verdict = self.node.erratum, self.verdict
        if rejected := self.outcome.get("rejected_witnesses"):
            return "surprise", f"a recorded witness is rejected: {rejected[0]}"
        if self.objection and not (erratum and erratum.kind != "loose"):
            return "surprise", "an objection that no erratum records"
        if verdict == "undecided":
            return "short", "undecided"
        if erratum and verdict in _REPRODUCES.get(erratum.kind, ()):
            return "as recorded", ""
        if erratum and erratum.kind in ("false", "gap"):
            return "surprise", f'an erratum of kind "{erratum.kind}" that does not reproduce'
        if verdict in FAULTS and not self.weighed.follows_a_faulty_link:
            return "surprise", "a fault that no erratum records"
        if self.doubts and not self.objection:
            return "short", "an assumption that nothing supports"
        if verdict == "tested" and self.node.step.expect == "proved":
            return "short", "tested, and not proved"
        return "as recorded", ""

    def to_json(self) -> dict[str, Any]:
        """The step as `--json` writes it, but for what only its report knows."""
        step, erratum = self.node.step, self.erratum
        others = [_unpacked(other) for other in self.outcome.get("other_witnesses", ())]
        checked = self.outcome.get("claim")  # a check may have asked the kernel about another
        return {
            "format": FORMAT,
            "label": self.label,
            "statement": statement_of(parse_claim(**checked)) if checked else self.statement,
            "verdict": self.verdict,
            "standing": self.standing,
            "witness": None,
            "erratum": erratum and erratum.sentence,
            "repair": None,
            "seconds": round(self.seconds, 3),
            "out_of_time": False,
            "status": self.status,
            "provenance": self.provenance,
            "evidence": self.evidence,
            "erratum_kind": erratum and erratum.kind,
            "rechecked": self.node.rechecked,
            "headline": step.headline or None,
            "note": step.note or None,
            "place": step.place,
            **step_data(self.weighed),
            "objection": self.objection,
            "satisfiable": list(self.satisfiable),
            "claim": self.claim and self.claim.to_json(),
            **_unpacked(self.outcome),
            "other_witnesses": others,
        }

    def __bool__(self) -> bool:
        return self.verdict == "proved"

    def __repr__(self) -> str:
        witness = [f"at {point_text(self.witness)}"] if self.witness else []
        return "\n  ".join(
            [f"{self.verdict}: {self.statement}", *witness, self.detail, *self.doubts]
        )


@dataclass(frozen=True, eq=False, repr=False)
class Report:
    """The results of one paper. `report["96.f"]` finds one.

    Attributes:
        repairs: For each label, that of the step which stands for it once the repairs are made.
    """

    paper: Record
    results: dict[str, Result]
    repairs: dict[str, str] = field(default_factory=dict)

    def __getitem__(self, label: str) -> Result:
        if label not in self.results:
            raise unknown(f"{self.paper.name} has no step", label, self.results)
        return self.results[label]

    def __iter__(self) -> Iterator[Result]:
        return iter(self.results.values())

    def repaired(self, label: str) -> Result:
        """The step as repaired: itself, if no repair touches it."""
        return self[self.repairs.get(label, label)]

    @property
    def headlines(self) -> list[Result]:
        return [self[step.label] for step in self.outline.headlines]

    @property
    def errata(self) -> list[Result]:
        return [result for result in self if result.erratum]

    @cached_property
    def outline(self) -> Outline:
        return Outline(_entry(result, self.repairs.get(result.label)) for result in self)

    @cached_property
    def findings(self) -> list[RootCause]:
        """One entry for each root cause, gravest first."""
        return findings_of(self.outline, self.paper.findings)

    @cached_property
    def conclusions(self) -> list[Conclusion]:
        """For each main result, whether it is true and whether its printed proof stands."""
        return conclusions_of(self.outline, self.findings)

    @property
    def counts(self) -> dict[str, int]:
        """The number of steps by verdict. One that was only checked again counts once."""
        return counts(result.verdict for result in self if not result.node.rechecked)

    @property
    def decided(self) -> tuple[int, int]:
        """How many steps the kernel decided, of the paper's own with something to prove."""
        own = (r for r in self if r.provenance != "ours" and r.node.step.paper is self.paper)
        evidence = [result.evidence for result in own if result.evidence]
        return evidence.count("kernel"), len(evidence)

    def __repr__(self) -> str:
        counts = ", ".join(f"{count} {verdict}" for verdict, count in self.counts.items())
        return f"{self.paper.name}: {counts or 'no steps'}"


def _entry(result: Result, repair: str | None) -> Entry:
    step, erratum = result.node.step, result.erratum
    return Entry(
        label=result.label,
        kind=step.kind,
        verdict=result.verdict,
        standing=result.standing,
        provenance=result.provenance,
        headline=step.headline,
        states=result.node.deduction.step.states,
        claim=result.claim if step.kind == "claim" else None,
        uses=tuple(used.label for used in result.uses),
        causes=result.causes,
        erratum=erratum.sentence if erratum else "",
        fault=erratum.kind if erratum else None,
        fault_is_reconstructed=result.fault_is_reconstructed,
        rechecked=result.node.rechecked,
        repair=repair,
    )


def _unpacked(outcome: Outcome) -> Outcome:
    return outcome | {"certificate": json.loads(outcome.get("certificate") or "null")}
