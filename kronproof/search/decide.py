"""Decide a claim: look for a witness and for a proof in turn, each with growing effort."""

import time
from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import takewhile

import numpy as np

from kronproof.kernel import (
    Goal,
    Proof,
    Rejected,
    Verdict,
    check_cases,
    check_contradiction,
    check_proof,
    check_witness,
)
from kronproof.kernel.verdict import contradiction, goals
from kronproof.search.matrices.refuter import MatrixRefuter
from kronproof.search.prover import Prover
from kronproof.search.refuter import Refuter
from kronproof.search.tactics import TACTICS
from kronproof.terms import Claim, Point, has_matrices

TEST_CASES = 200
_FIRST_ALLOWANCES, _LATER_ALLOWANCES = range(4), range(4, 20)
_SHARE_FOR_SEARCH = 0.85  # of the time; the rest is for testing a claim that is still open


class _OutOfTime(Exception):
    pass


def decide(claim: Claim, *, seconds: float, hints: Sequence[Point] = ()) -> Verdict:
    """The kernel's verdict on the best evidence found in about this time.

    The hints are tried first as witnesses. Only a worker that is killed makes the limit hard.
    """
    with np.errstate(all="ignore"):
        return _Attempt(claim, seconds).verdict(hints)


class _Attempt:
    def __init__(self, claim: Claim, seconds: float) -> None:
        self.claim, self.start, self.seconds = claim, time.monotonic(), seconds
        self.prover = Prover(TACTICS, self._check_time)
        on_matrices = any(map(has_matrices, claim.without_lets().conditions)) or any(
            d.shape for d in claim.variables
        )
        self.refuter = (MatrixRefuter if on_matrices else Refuter)(claim, self._check_time)
        self.open: Goal | None = None

    def _is_within(self, share: float) -> bool:
        return time.monotonic() - self.start < share * self.seconds

    def _check_time(self) -> None:
        if not self._is_within(_SHARE_FOR_SEARCH):
            raise _OutOfTime

    def verdict(self, hints: Sequence[Point]) -> Verdict:
        for hint in hints:
            with suppress(Rejected):
                if (verdict := check_witness(self.claim, hint)).kind != "ill-posed":
                    return verdict
                self.refuter.undefined = hint
        with suppress(_OutOfTime):
            if found := next(filter(None, self._stages()), None):
                return found
        if self.refuter.undefined is not None:
            return check_witness(self.claim, self.refuter.undefined)
        cases = takewhile(lambda _: self._is_within(0.95), self.refuter.cases(TEST_CASES))
        return check_cases(self.claim, cases, self.open and self.prover.stuck_at(self.open))

    def _stages(self) -> Iterator[Verdict | None]:
        yield self.refuter.glance()
        example = self.refuter.example()
        yield self._prove(example, _FIRST_ALLOWANCES)
        yield self.refuter.search()
        yield self.refuter.search_domain()
        if self.open is not None:
            yield self.refuter.search_near(self.prover.stuck_at(self.open))
        yield self._prove(example, _LATER_ALLOWANCES)

    def _prove(self, example: Point | None, allowances: range) -> Verdict | None:
        """Prove the claim or, if no point seems to meet its hypotheses, that none does."""
        if self.refuter.undefined is not None:
            return None
        wanted = contradiction(self.claim) if example is None else goals(self.claim)
        proofs: list[Proof] = []
        for self.open in wanted:
            if (proof := self._deepen(self.open, allowances)) is None:
                return None
            proofs.append(proof)
        if example is None:
            return check_contradiction(self.claim, proofs)
        return check_proof(self.claim, proofs, example)

    def _deepen(self, goal: Goal, allowances: range) -> Proof | None:
        for allowance in allowances:
            self.prover.was_cut_short = False
            proof = self.prover.prove(goal, allowance)
            if proof or not self.prover.was_cut_short:
                return proof
        return None
