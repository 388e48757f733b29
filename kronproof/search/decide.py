"""Decide a claim: look for a witness and for a proof in turn, each with growing effort."""

import math
import time
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import cache, cached_property, partial
from itertools import chain, takewhile

import numpy as np

from kronproof.kernel import (
    Checker,
    Goal,
    Proof,
    Rejected,
    Verdict,
    check_cases,
    check_contradiction,
    check_proof,
)
from kronproof.kernel.verdict import as_met, as_tested, contradiction, goals
from kronproof.kernel.witness import PRECISIONS, Status
from kronproof.logic import Claim, Point
from kronproof.search.coverage import coverage
from kronproof.search.deadline import Deadline, OutOfTime
from kronproof.search.judge import Judge
from kronproof.search.prover import Effort, Prover
from kronproof.search.refuter import Refuter
from kronproof.search.state import is_beyond_floats, is_plausible
from kronproof.search.stuck import statable
from kronproof.search.tactics import REFUTED_FIRST, in_order, on_random_goals

TEST_CASES = 200
OPEN = ("tested", "undecided")

# Rounds of the prover: an effort, and how many new goals to look at. Broad and shallow rounds
# take turns with narrow and deep ones.
Rounds = Sequence[tuple[Effort, int]]
_FIRST: Rounds = [(Effort(0, 0), 25)]
_SHALLOW: Rounds = [(Effort(0, 9), 30), (Effort(1, 9), 60)]
_NARROW: Rounds = [(Effort(8, 0), 80)]
_LAST: Rounds = [
    (effort, 100 + 40 * step)
    for step in range(12)
    for effort in (Effort(2 + step, 99), Effort(10 + step, 1 + step))
]

# By these shares of the time the search ends, and then the testing of a claim that is still open.
SEARCH_SHARE, _TEST_SHARE = 0.85, 0.95
_PATIENCE = 0.15  # processor seconds in which a search for a witness alone must evaluate a point


def decide(
    claim: Claim, *, seconds: float, hints: Sequence[Point] = (), witness_only: bool = False
) -> Verdict:
    """The kernel's verdict on the best evidence found in about this time.

    The hints are tried first, as witnesses and as examples. The seconds are on the clock of the
    worker's limit, and otherwise processor time. Work that runs past them is interrupted, but
    only a killed worker stops one long call to a library.
    With `witness_only`, a claim against which nothing is found is `undecided`.
    """
    return (WitnessSearch if witness_only else Search)(claim, seconds).run(hints)


class Search:
    """One search for a verdict.

    Attributes:
        cases: The points at which a claim that stayed open was tested.
    """

    def __init__(self, claim: Claim, seconds: float) -> None:
        self.claim, self.deadline = claim, Deadline(seconds, SEARCH_SHARE)
        self.prover = Prover(self._check_time)
        self.judge = Judge(self.prover)
        self.refuter = Refuter(claim, self._check_time, self.judge)
        self.open: Goal | None = None  # the goal that the prover last worked on
        self.cases: list[Point] = []

    def _check_time(self) -> None:
        self.deadline.check()

    @cached_property
    def goals(self) -> list[Goal]:
        return goals(self.claim)

    def run(self, hints: Sequence[Point] = ()) -> Verdict:
        in_order()  # the theories are loaded before the time is enforced
        verdict = None
        with np.errstate(all="ignore"), Checker():
            with suppress(OutOfTime), self.deadline.enforced():
                verdict = self._found(hints)
            self.deadline.share = _TEST_SHARE
            with suppress(OutOfTime), self.deadline.enforced():
                verdict = verdict or self._left_open()
        verdict = verdict or check_cases(self.claim, ())
        if self.deadline.was_reached and verdict.kind in OPEN:
            detail = f"The search ran out of time. {verdict.detail}"
            return replace(verdict, detail=detail, out_of_time=True)
        return verdict

    def _found(self, hints: Sequence[Point]) -> Verdict | None:
        for hint in hints:
            with suppress(Rejected, OutOfTime):
                status = self.judge.status(as_tested(self.claim), hint, PRECISIONS)
                if status not in (Status.FAILS, Status.UNDEFINED):
                    continue
                if (verdict := self.judge.verdict(self.claim, hint)).kind != "ill-posed":
                    return verdict
                self.refuter.undefined = hint
        names = {declaration.name for declaration in self.claim.variables}
        self.refuter.suggested += (hint for hint in hints if hint.keys() == names)
        return next(filter(None, self._stages()), None)

    def _left_open(self) -> Verdict:
        if self.refuter.undefined is not None:
            return self.judge.verdict(self.claim, self.refuter.undefined)
        return self._tested()

    def _tested(self) -> Verdict:
        points: list[Point] = []
        # Choosing the cases takes longer than it takes the kernel to read them again.
        self.deadline.share = (self.deadline.used + 2 * _TEST_SHARE) / 3
        with suppress(OutOfTime):
            points.extend(self.refuter.cases(TEST_CASES))
        self.deadline.share = _TEST_SHARE
        timely = chain(points[:1], takewhile(lambda _: self.deadline.is_ahead(), points[1:]))
        stuck = self.open and statable(self.claim, self.prover.path_from(self.open))
        verdict = check_cases(self.claim, timely, stuck, self.judge.certificate)
        if verdict.kind != "tested":
            return verdict
        self.cases = points[: verdict.cases]
        tried = coverage(self.claim, self.cases)
        return replace(verdict, detail=f"{verdict.detail} {tried}".strip())

    def _stages(self) -> Iterator[Verdict | None]:
        refute, prove = cache(self.refuter.search_quickly), partial(self._prove, _SHALLOW)
        if on_random_goals(self.goals[-1]) and not self.claim.premises:
            yield self.refuter.search_first()
        if not self.claim.premises and self._is_plainly_false():
            yield refute()
        yield self._prove(_FIRST)
        # Floats cannot judge a goal on classes of functions, and a failing proof of one is slow.
        has_classes = any(term.contains("Lambda") for term in self.goals[-1].terms)
        is_costly = any(applies(self.goals[-1]) for applies in REFUTED_FIRST.table.values())
        seems_true = not (has_classes or is_costly) and is_plausible(self.goals[-1])
        # An author who names a case expects a proof.
        for stage in (prove, refute) if seems_true or self.refuter.suggested else (refute, prove):
            yield stage()
        yield self._prove(_NARROW)
        yield self.refuter.search()
        yield self.refuter.search_domain()
        if self.open is not None:
            yield self.refuter.search_near(self.prover.path_from(self.open)[-1])
        yield self._prove(_LAST)

    def _is_plainly_false(self) -> bool:
        """Whether floats object to a claim on numbers, which costs them next to nothing."""
        goal = self.goals[-1]
        return not any(map(is_beyond_floats, goal.terms)) and not is_plausible(goal)

    @cached_property
    def _first_example(self) -> Point | None:
        return self.refuter.example()

    @property
    def example(self) -> Point | None:
        """Where the first look finds none, the search for a witness may have met one since."""
        if (
            self._first_example is None
            and as_met(self.claim).premises == self.refuter.tested.premises
        ):
            return next(iter(self.refuter.passed), None)
        return self._first_example

    def _prove(self, rounds: Rounds) -> Verdict | None:
        """Prove the claim or, if no point seems to meet its hypotheses, that none does."""
        if self.refuter.undefined is not None:
            return None
        if rounds is _FIRST or self.example is not None:
            if self._proves_all(self.goals, rounds) and self.example is not None:
                return check_proof(self.claim, self.prover.certificate, self.example)
        elif self._proves_all(contradiction(self.claim), rounds):
            return check_contradiction(self.claim, self.prover.certificate)
        return None

    def _proves_all(self, wanted: list[Goal], rounds: Rounds) -> bool:
        for goal in wanted:
            self.open = goal
            if self._deepen(goal, rounds) is None:
                return False
        return True

    def _deepen(self, goal: Goal, rounds: Rounds) -> Proof | None:
        for effort, new_goals in rounds:
            proof = self.prover.attempt(goal, effort, new_goals)
            if proof or not self.prover.was_cut_short:
                return proof
        return None


class WitnessSearch(Search):
    """A search that spends nothing on a proof, on an example or on a count of cases."""

    _gives_up_at = math.inf

    def _check_time(self) -> None:
        self.deadline.check()
        if not self.refuter.passed and time.process_time() > self._gives_up_at:
            raise OutOfTime

    def _stages(self) -> Iterator[Verdict | None]:
        yield self.refuter.search_first()
        yield self.refuter.search_quickly()
        if any(map(is_beyond_floats, self.goals[-1].terms)):
            self._gives_up_at = time.process_time() + _PATIENCE
        yield self.refuter.search()
        yield self.refuter.search_domain()
        yield self.refuter.search_near(self.goals[-1])
        yield self.refuter.search_cases(TEST_CASES)

    def _tested(self) -> Verdict:
        return check_cases(self.claim, ())
