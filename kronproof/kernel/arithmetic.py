"""Whether a condition follows from hypotheses by polynomial arithmetic. Trusts z3's `unsat`."""

from __future__ import annotations

import math
from collections.abc import Callable, Iterable, Iterator
from functools import cached_property

from kronproof.kernel.checker import Checker, cached
from kronproof.kernel.goal import Goal, connected, in_range
from kronproof.kernel.signs import sign_analysis
from kronproof.kernel.smt import Problem
from kronproof.kernel.solver import QUICK as QUICK
from kronproof.kernel.solver import THOROUGH as THOROUGH
from kronproof.logic import FALSE, INTEGER, TRUE, Term, negation, renamed_apart
from kronproof.logic.interruption import checkpoint
from kronproof.logic.registry import Registry

_RUNGS = (5 * QUICK, 60 * QUICK)
_SHORT = 14  # symbols in a hypothesis

# What follows from the hypotheses of a term that arithmetic takes for an unknown.
CONSEQUENCES: Registry[Callable[[Facts, Term], Iterable[Term]]] = Registry("trusted")


class Facts:
    """Hypotheses, and what arithmetic can draw from them. Get one from `facts_of`."""

    def __init__(self, given: tuple[Term, ...]) -> None:
        self.given = given
        restated = (form for fact in given for form in _restatements(fact))
        self.enough = dict.fromkeys((TRUE, *restated), 0)  # a budget that proves each condition
        self.too_little: dict[Term, int] = {}

    @cached_property
    def _problem(self) -> Problem:
        problem = Problem(self._facts_on)
        for fact in self.given:
            problem.add(fact)
        return problem

    def problem_for(self, condition: Term) -> Problem:
        """The problem whose solutions meet the hypotheses and break the condition."""
        problem = self._problem.copy()
        problem.add(negation(condition))
        return problem

    def is_stated(self, condition: Term) -> bool:
        """Whether the condition only restates a hypothesis."""
        return self.enough.get(condition) == 0

    def knows(self, condition: Term) -> bool:
        """`holds`, for a sign that is asked for on the off chance. The checker records it."""
        if self.is_stated(condition):
            return True
        checker, sign = Checker.active(), Goal(self.given, condition)
        if checker.expected_signs is None:
            is_known = self.holds(condition)
        else:
            is_known = sign in checker.expected_signs and self.holds(condition, THOROUGH)
        if is_known:
            checker.found_signs[sign] = None
        return is_known

    def holds(self, condition: Term, budget: int = QUICK) -> bool:
        """Whether the condition is shown to follow. False says nothing.

        What took a larger budget does not count: a replay has not made that search.
        """
        if budget > QUICK and self.holds(condition):
            return True
        if self.too_little.get(condition, 0) < budget < self.enough.get(condition, math.inf):
            self.too_little[condition] = budget
            if self._proves(condition, budget):
                self.enough[condition] = budget
                del self.too_little[condition]
        return self.enough.get(condition, math.inf) <= budget

    def _proves(self, condition: Term, budget: int) -> bool:
        checkpoint()
        if sign_analysis(self.given).shows(condition):
            return True
        if budget > QUICK:
            if self.holds(FALSE):
                return True
            problem = self.problem_for(condition)
            has_integers = any(term.sort == INTEGER for term in problem.unknowns)
            ways = (False, True) if has_integers else (False,)
            # One engine may settle at once what the other spends a whole budget on.
            budgets = [*(rung for rung in _RUNGS if rung < budget), budget]
            return any(problem.solve(x, integers=way) == "unsat" for x in budgets for way in ways)
        # Fewer hypotheses make a smaller problem, whose answer other goals share.
        if condition.free and (linked := connected(self.given, condition)) != self.given:
            return facts_of(linked).holds(condition)
        problem = self.problem_for(condition)
        answer = problem.solve(budget, integers=False)
        if answer == "sat":
            self.too_little.setdefault(FALSE, QUICK)
        if answer != "unknown":
            return answer == "unsat"
        if self._follows_from(lambda fact: fact.free <= condition.free, condition):
            return True
        # The other engine settles alternatives before it looks inside a polynomial.
        has_alternatives = any(fact.op == "or" for fact in self.given)
        if has_alternatives and problem.solve(budget, integers=True) == "unsat":
            return True
        # Idle hypotheses or alternatives may have used up the budget.
        if condition.op == "or" and any(map(self.holds, condition.args)):
            return True
        return self._follows_from(lambda fact: fact.size <= _SHORT and fact.op != "or", condition)

    def _follows_from(self, is_kept: Callable[[Term], bool], condition: Term) -> bool:
        kept = tuple(filter(is_kept, self.given))
        is_heavy = sum(fact.size for fact in self.given) > 3 * _SHORT
        return is_heavy and kept != self.given and facts_of(kept).holds(condition)

    def inside(self, binder: Term) -> tuple[Facts, Term]:
        """The facts that hold in a binder's body, and the binder with a variable new here."""
        renamed = renamed_apart(binder, *self.given, stem="k")
        return facts_of((*self.given, *in_range(renamed))), renamed

    def _facts_on(self, unknown: Term) -> Iterable[Term]:
        consequences = CONSEQUENCES.table.get(unknown.op)
        return consequences(self, unknown) if consequences else ()


@cached(4096)
def facts_of(given: tuple[Term, ...]) -> Facts:
    """The facts for these hypotheses, with the answers found so far."""
    return Facts(given)


def _restatements(fact: Term) -> Iterator[Term]:
    """The fact, and what it says of the same two sides. These must not depend on z3's budget."""
    yield fact
    if fact.op in ("<", "<=", ">", ">="):
        low, high = fact.args if fact.op in ("<", "<=") else fact.args[::-1]
        yield from (low <= high, high >= low)
        if fact.op in ("<", ">"):
            yield from (low < high, high > low)
