"""Verdicts. Each function here checks its evidence against the claim before it issues one."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, replace
from functools import partial
from typing import Any, Literal

from kronproof.kernel.certificate import Certificate
from kronproof.kernel.checker import Checker
from kronproof.kernel.definedness import obligations
from kronproof.kernel.goal import Goal, Rejected, require
from kronproof.kernel.points import point_from_json, point_to_json
from kronproof.kernel.proof import Evidence, axioms_in
from kronproof.kernel.witness import PRECISIONS, Status, read_at
from kronproof.logic import FALSE, TRUE, Claim, Point, symbols
from kronproof.syntax.claims import parse_claim

Kind = Literal["proved", "refuted", "gap", "ill-posed", "tested", "undecided"]

NO_PROOFS = Certificate({})

MALFORMED = (ArithmeticError, AttributeError, LookupError, RecursionError, TypeError, ValueError)


@dataclass(frozen=True)
class Verdict:
    """What the kernel found of a claim.

    Attributes:
        detail: One sentence on the evidence.
        witness: The point that breaks the claim.
        certificate: The proofs. A proved claim has one for each of its `goals`, and an ill-posed
            one without a witness has those of its `contradiction`. A point may need others, to
            settle what is quantified.
        example: A point that meets the hypotheses of a proved claim.
        cases: At how many admissible points a tested claim held.
        stuck: The subgoal at which the search for a proof ended.
        out_of_time: Whether the search ended at its limit, and not for want of things to try.
    """

    kind: Kind
    claim: Claim
    detail: str
    witness: Point | None = None
    certificate: Certificate | None = None
    example: Point | None = None
    cases: int = 0
    stuck: str | None = None
    out_of_time: bool = False

    def to_json(self) -> dict[str, Any]:
        """The verdict and its evidence, which `replay` checks again."""
        return {"verdict": self.kind, "claim": self.claim.to_json()} | self.evidence()

    def evidence(self) -> dict[str, Any]:
        """The same without the claim, for `recheck`."""
        example = {"example": point_to_json(self.example)}
        return {
            "verdict": self.kind,
            "detail": self.detail,
            "witness": point_to_json(self.witness),
            "certificate": self.certificate and self.certificate.to_json() | example,
            "axioms": axioms_in(*self.certificate.proofs.values()) if self.certificate else [],
            "cases": self.cases,
            "stuck": self.stuck,
            "out_of_time": self.out_of_time,
        }


def goals(claim: Claim) -> list[Goal]:
    """What a proof of the claim must prove: its definedness, and last its conclusion."""
    claim = claim.without_lets()
    return [*obligations(claim), Goal.of(claim.given + claim.premises, claim.show)]


def contradiction(claim: Claim) -> list[Goal]:
    """What shows that the hypotheses are defined and cannot be met."""
    return goals(replace(claim, show=FALSE, premises=()))


def as_met(claim: Claim) -> Claim:
    """What the example of a proved claim must meet.

    Premises that constrain an opaque quantity count, lest they contradict each other. Any others
    are statements on the claim's own variables, for which the steps that they come from answer.
    """
    claim = claim.without_lets()
    return replace(claim, show=TRUE, premises=claim.premises if claim.opaque else ())


def check_proof(claim: Claim, certificate: Certificate, example: Point) -> Verdict:
    """`proved`, given a proof of each of the claim's `goals` and a point that it applies to."""

    def issue(evidence: Evidence) -> Verdict:
        status = read_at(as_met(claim), example, PRECISIONS, evidence).status
        require(status is Status.HOLDS, "the example does not meet the hypotheses")
        _require_proofs(goals(claim), evidence)
        return Verdict("proved", claim, "True for all admissible values.", example=example)

    return _afresh(issue, certificate)


def check_contradiction(claim: Claim, certificate: Certificate) -> Verdict:
    """`ill-posed`, given a proof of each goal of the claim's `contradiction`."""

    def issue(evidence: Evidence) -> Verdict:
        _require_proofs(contradiction(claim), evidence)
        detail = "The hypotheses contradict each other: no values meet them."
        return Verdict("ill-posed", claim, detail)

    return _afresh(issue, certificate)


def as_tested(claim: Claim) -> Claim:
    """The claim as points are held against it. Premises bind opaque quantities alone."""
    claim = claim.without_lets()
    return claim if not claim.premises or _is_opaque(claim) else replace(claim, premises=())


def check_witness(claim: Claim, point: Point, certificate: Certificate = NO_PROOFS) -> Verdict:
    """`refuted`, `gap` or `ill-posed`, if the point breaks the claim."""
    return _afresh(partial(_broken_at, claim, point), certificate)


def _broken_at(claim: Claim, point: Point, evidence: Evidence) -> Verdict:
    status, reason = read_at(as_tested(claim), point, PRECISIONS, evidence)
    witness = {declaration.name: point[declaration.name] for declaration in claim.variables}
    if status not in (Status.FAILS, Status.UNDEFINED):
        raise Rejected(f"{status.value}: {reason}" if reason else status.value)
    if status is Status.UNDEFINED:
        return Verdict("ill-posed", claim, f"A term is undefined here: {reason}.", witness)
    if _is_opaque(claim.without_lets()):
        return Verdict("gap", claim, f"These values meet the premises, and {reason}.", witness)
    return Verdict("refuted", claim, f"Here {reason}.", witness)


def check_cases(
    claim: Claim,
    points: Iterable[Point],
    stuck: Goal | None = None,
    certificate: Certificate = NO_PROOFS,
) -> Verdict:
    """`tested` if the claim holds at some of the points and none breaks it, else what they show."""
    tested, cases = as_tested(claim), 0
    with Checker():
        for point in points:
            status = read_at(tested, point, PRECISIONS[:2], Evidence(certificate.proofs)).status
            if status in (Status.FAILS, Status.UNDEFINED):
                return check_witness(claim, point, certificate)
            cases += status is Status.HOLDS
    subgoal = str(stuck) if stuck else None
    advice = "Try an intermediate step, a step to use, or more time."
    if not cases:
        detail = f"No proof was found, and no admissible case could be evaluated. {advice}"
        return Verdict("undecided", claim, detail, stuck=subgoal)
    count = f"{cases} admissible case{'s' * (cases != 1)}"
    evidence = f"It holds in {count}, exactly or in {PRECISIONS[0]}-bit balls"
    detail = f"{evidence}, but no proof was found. {advice}"
    return Verdict("tested", claim, detail, cases=cases, stuck=subgoal)


def replay(step: Mapping[str, Any]) -> Verdict:
    """Check the evidence of a verdict that `to_json` wrote. Raises `Rejected` if it fails."""
    try:
        return recheck(parse_claim(**step["claim"]), step)
    except MALFORMED as error:
        raise Rejected(f"the evidence is malformed: {error}") from None


def recheck(claim: Claim, step: Mapping[str, Any]) -> Verdict:
    """As `replay`, for a claim that is at hand. Malformed evidence raises one of `MALFORMED`."""
    stored = step["certificate"]
    certificate = Certificate.from_json(stored) if stored else NO_PROOFS
    if step["witness"] is not None:
        verdict = check_witness(claim, point_from_json(step["witness"]), certificate)
    elif step["verdict"] == "proved":
        verdict = check_proof(claim, certificate, point_from_json(stored["example"]))
    else:
        verdict = check_contradiction(claim, certificate)
    require(verdict.kind == step["verdict"], f"the evidence shows {verdict.kind}")
    return verdict


def _afresh(issue: Callable[[Evidence], Verdict], certificate: Certificate) -> Verdict:
    """A verdict from a fresh checker, with just the proofs and the signs that it used."""
    try:
        with Checker(certificate.signs) as checker:
            verdict = issue(evidence := Evidence(certificate.proofs))
    except Rejected:
        if certificate.signs is None:
            raise
        return _afresh(issue, Certificate(certificate.proofs))  # the signs were only a guide
    used = Certificate(evidence.used, tuple(checker.found_signs))
    return replace(verdict, certificate=used) if evidence.used else verdict


def _require_proofs(wanted: Iterable[Goal], evidence: Evidence) -> None:
    for goal in wanted:
        if not evidence.proves(goal):
            raise Rejected(f"the certificate has no proof of {goal.show}")


def _is_opaque(claim: Claim) -> bool:
    return any(symbol.name in claim.opaque for symbol in symbols(*claim.given, claim.show))
