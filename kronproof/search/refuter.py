"""Search for a point that breaks a claim, and for points that it applies to."""

from collections.abc import Iterable, Iterator
from contextlib import suppress
from functools import cached_property
from itertools import chain, islice

from kronproof.kernel import Goal, Verdict
from kronproof.kernel.definedness import obligations
from kronproof.kernel.evaluate import Unsettled
from kronproof.kernel.verdict import as_met, as_tested
from kronproof.kernel.witness import PRECISIONS, Status
from kronproof.logic import Claim, Point
from kronproof.search.deadline import OutOfTime
from kronproof.search.judge import Judge
from kronproof.search.prover import Prover
from kronproof.search.samplers import Candidate, CheckTime, Sampler, sampler_for

_EXAMPLES = 12


class Refuter:
    """Puts a sampler's points to the kernel, and shrinks the first that breaks the claim.

    Attributes:
        undefined: A point at which a term is undefined. It counts only if nothing fails.
        passed: The points at which the claim held.
        suggested: Points that may meet the hypotheses.
    """

    def __init__(self, claim: Claim, check_time: CheckTime, judge: Judge | None = None) -> None:
        self.claim, self.tested = claim, as_tested(claim)
        self.check_time = check_time
        self.judge = judge or Judge(Prover(check_time))
        self.undefined: Point | None = None
        self.passed: list[Point] = []
        self.suggested: list[Point] = []

    @cached_property
    def _sampler(self) -> Sampler:
        return sampler_for(self.tested, self.check_time)

    def search_first(self) -> Verdict | None:
        return self._first(self._sampler.first())

    def search_quickly(self) -> Verdict | None:
        return self._first(self._sampler.quick())

    def search(self) -> Verdict | None:
        return self._first(self._sampler.thorough())

    def search_near(self, goal: Goal) -> Verdict | None:
        """Look where a goal that was not proved is closest to failing."""
        return self._first(self._sampler.near(goal))

    def search_cases(self, count: int) -> Verdict | None:
        return self._first(self._sampler.cases(count))

    def search_domain(self) -> Verdict | None:
        """Look for a point where a term is undefined."""
        for goal in obligations(self.tested):
            if self.undefined is None and (verdict := self._first(self._sampler.outside(goal))):
                return verdict
        return None

    def example(self) -> Point | None:
        """A point that meets the hypotheses and the premises."""
        claim = as_met(self.claim)
        for point in self.suggested:
            if self.judge.status(claim, point, PRECISIONS) is Status.HOLDS:
                return point
        sampler = sampler_for(claim, self.check_time)
        proposed = (candidate.point for candidate in sampler.examples(_EXAMPLES))
        for point in chain(sorted(self.passed, key=_size)[:_EXAMPLES], proposed):
            self.check_time()
            if self.judge.status(claim, point, sampler.precisions) is Status.HOLDS:
                return point
        return None

    def cases(self, count: int) -> Iterator[Point]:
        """Points to test the claim at: some of each size that have passed, and then new ones."""
        distinct = {tuple(point.values()): point for point in reversed(self.passed)}
        known = sorted(distinct.values(), key=_size, reverse=True)
        known = known[:: 1 + len(known) // (count // 2)]
        yield from known
        new = (x.point for x in self._sampler.cases(count))
        new = (point for point in new if tuple(point.values()) not in distinct)
        decided = (x for x in new if self._status(x) not in (Status.OUTSIDE, Status.UNSETTLED))
        yield from islice(decided, count - len(known))

    def _status(self, point: Point) -> Status:
        self.check_time()
        return self.judge.status(self.tested, point, self._sampler.precisions)

    def _first(self, candidates: Iterable[Candidate]) -> Verdict | None:
        for candidate in candidates:
            status = self._status(candidate.point)
            if status is Status.FAILS:
                with suppress(Unsettled):  # the proof of a side condition ran out of time
                    return self.judge.verdict(self.claim, self._shrunk(candidate, status))
            if status is Status.UNDEFINED and self.undefined is None:
                self.undefined = self._shrunk(candidate, status)
            elif status is Status.HOLDS:
                self.passed.append(candidate.point)
        return None

    def _shrunk(self, candidate: Candidate, status: Status) -> Point:
        """A simpler point with this status. A witness is never lost for want of time."""
        simplest = candidate.point

        def passes(point: Point) -> bool:
            nonlocal simplest
            if is_alike := self._status(point) is status:
                simplest = point
            return is_alike

        with suppress(OutOfTime):
            return candidate.shrink(passes)
        return simplest


def _size(point: Point) -> int:
    return sum(value.size for value in point.values())
