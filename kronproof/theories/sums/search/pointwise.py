"""Prove a goal on sums from pointwise inequalities.

With each sum taken for a number the goal is false at some values. Inequalities between the
sums are added until they rule out all such values, and what remains is a goal on numbers.
"""

from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from functools import cached_property
from itertools import islice

import numpy as np

from kronproof.kernel import Goal, Rejected
from kronproof.kernel.axioms import Instance
from kronproof.kernel.checker import cached
from kronproof.kernel.rules.leaves import oriented
from kronproof.logic import INTEGER, ZERO, Term, apply, lambda_of, subterms, with_standard_indices
from kronproof.search.floats import Table
from kronproof.search.matching import over
from kronproof.search.moves import cases, infer
from kronproof.search.patience import gives_up_after
from kronproof.search.plan import Plan, in_turn, is_hopeful
from kronproof.search.ranges import FLIPPED
from kronproof.search.state import GoalState, binders
from kronproof.search.unroll import has_family
from kronproof.theories.sums.search import classical, closed_forms, multipliers, tangents, termwise
from kronproof.theories.sums.search.totals import Summands, Totals, outermost

_FINDERS: Sequence[Callable[[Summands], Iterator[Instance]]] = (
    classical.single_terms,
    classical.vanishing,
    classical.triangles,
    classical.cauchy_schwarz,
    classical.hoelder,
    classical.minkowski,
    classical.powers,
    tangents.jensen,
    classical.comparisons,
    classical.between_bounds,
    classical.chebyshev,
)
_MAX_LEMMAS = 4
_MAX_RANGES = 3
_MAX_SUMS = 12
_MAX_COMPLETIONS = 4


def _has_sums(state: GoalState) -> bool:
    return state.is_inequality and _mentions_sums(state)


def _mentions_sums(state: GoalState) -> bool:
    plain = (fact for fact in state.goal.terms if fact.op != "All")
    return any(term.op == "Sum" and has_family(term) for term in binders(*plain))


def _summands(state: GoalState) -> frozenset[Term]:
    """What the goal shares with its rearrangements, and with the cases of an induction on it."""
    if not _has_sums(state):
        return frozenset()
    sums = binders(state.poly.term) or binders(*state.given)
    return frozenset(with_standard_indices(x).args[0] for x in sums)


def by_pointwise_bounds(state: GoalState) -> Iterator[Plan]:
    """Compare the two sides term by term, or else look for inequalities between the sums."""
    if _has_sums(state):
        yield from merges(state) or _at_first(state)


@cached(256)
def _searched(goal: Goal) -> list[Plan]:
    return [*_Search(GoalState(goal)).plans()]


@gives_up_after(1, _summands)
def _at_first(state: GoalState) -> list[Plan]:
    return _searched(state.goal)


def after_all(state: GoalState) -> Iterator[Plan]:
    """A search that has failed on the same summands mostly fails again: induction goes first."""
    if _has_sums(state):
        yield from _searched(state.goal)
        yield from _with_a_third_sum(state.goal)


def merges(state: GoalState) -> list[Plan]:
    """The comparisons term by term that floats do not object to."""
    with suppress(Rejected):
        merged = (plan for plan in termwise.merge(state) if plan.rule != "cases")
        return [plan for plan in merged if is_hopeful(state.goal, plan)]
    return []


def after_merging(state: GoalState) -> Iterator[Plan]:
    """Floats see only short sums, so a comparison term by term may have failed after all."""
    if _has_sums(state) and merges(state):
        yield from _at_first(state)


@gives_up_after(1, _summands)
def with_another_sum(state: GoalState) -> list[Plan]:
    """Cauchy-Schwarz, where the goal has only two of its three sums."""
    return _with_a_third_sum(state.goal)


@cached(256)
def _with_a_third_sum(goal: Goal) -> list[Plan]:
    search = _Search(GoalState(goal))
    totals, lemmas = search.totals, search.lemmas
    if not search.is_small or search.open_range or not (failures := totals.failures(lemmas)).rows:
        return []
    fitted = (multipliers.quadratic(summands, lemmas, failures) for summands in search.ranges)
    return [*search.completed()] or [totals.plan([*lemmas, x]) for x in fitted if x]


def both_ways(state: GoalState) -> Iterator[Plan]:
    """An equation that rests on hypotheses about sums is two inequalities."""
    if state.relation == "==" and _mentions_sums(state):
        totals = Totals(state)
        if not totals.failures([]).rows:
            yield totals.plan([])
        elif any(fact.contains("Sum") for fact in state.given):
            yield infer(state.show, ["L >= R", "L <= R"]).costing(1)


def _by_shape(state: GoalState) -> list[Instance]:
    """The triangle inequality for a sum under `Abs`, AM-GM for a product, and sums over pairs."""
    lemmas = [x for fact in state.given if (x := _over_all_pairs(fact))]
    for term in subterms(*(fact for fact in state.goal.terms if fact.op != "All")):
        if term.op == "Abs" and term.args[0].op == "Sum" and _has_whole_limits(term.args[0]):
            lemmas.append(over("the triangle inequality", term.args[0]))
        elif term.op == "Product" and _has_whole_limits(term):
            inverse = apply("Product", 1 / term.args[0], *term.args[1:])
            is_harmonic = any(x.args[0].op == "div" for x in binders(state.show))
            for factors in (term, inverse) if is_harmonic else (term,):
                means = over("the arithmetic and geometric means", factors)
                lemmas += [means] if all(map(state.seems, means.statement.given)) else []
    return lemmas


def _over_all_pairs(fact: Term) -> Instance | None:
    """A hypothesis that compares the members at two indices, summed over both."""
    if fact.op != "All" or fact.args[0].op != "All":
        return None
    (relation, k, *inner), j, *limits = fact.args[0].args, *fact.args[1:]
    members = [x for x in subterms(relation) if x.op == "at"]
    if relation.op not in FLIPPED or inner != limits or any(x.args[2:] for x in members):
        return None
    row = apply("Sum", oriented(relation)[1], k, *inner)
    return Instance("termwise bounds", (lambda_of([j], ZERO), lambda_of([j], row), *limits))


def _has_whole_limits(binder: Term) -> bool:
    return all(limit.sort == INTEGER for limit in binder.args[2:])


class _Search:
    """Adds to the lemmas those that rule out the most of the values at which the goal fails."""

    def __init__(self, state: GoalState, lemmas: Sequence[Instance] | None = None) -> None:
        self.totals = totals = Totals(state)
        self.lemmas = lemmas = _by_shape(state) if lemmas is None else lemmas
        terms = map(totals.tidied, (totals.state.show, *totals.given(lemmas)))
        self.sums = [x for x in outermost(*terms) if x.op == "Sum" and _has_whole_limits(x)]
        self.is_small = len(self.sums) <= _MAX_SUMS
        self._limits = [*dict.fromkeys(term.args[2:] for term in self.sums)][:_MAX_RANGES]
        self._found: dict[object, list[Instance]] = {}

    @cached_property
    def ranges(self) -> list[Summands]:
        return [Summands(self.totals, limits, self.lemmas) for limits in self._limits]

    @property
    def open_range(self) -> Term | None:
        """That a range is not empty, if that is not known."""
        conditions = (lower <= upper for lower, upper in self._limits)
        return next(filter(self.totals.state.is_open, conditions), None)

    def plans(self) -> Iterator[Plan]:
        totals, lemmas = self.totals, list(self.lemmas)
        for _ in range(_MAX_LEMMAS + 1 if self.is_small else 0):
            if not (failures := totals.failures(lemmas)).rows:
                condition = self._open_sign(lemmas)
                yield self._settling(condition) if condition else totals.plan(self._pruned(lemmas))
                return
            if self.open_range:
                yield cases(self.open_range)
                return
            if condition := self._vanishing(failures):
                yield self._settling(condition)
                return
            if (found := self._next(lemmas, failures)) is None:
                return
            lemmas.append(found)

    def completed(self) -> Iterator[Plan]:
        for summands in self.ranges:
            for instance in islice(classical.completed(summands), _MAX_COMPLETIONS):
                lemmas = [*self.lemmas, instance]
                if not self.totals.failures(lemmas).rows:
                    yield self.totals.plan(lemmas)
                elif bound := self._on_the_third_sum(lemmas):
                    yield in_turn(
                        closed_forms.by_induction(self.totals.state, bound), then=after_all
                    )

    def _on_the_third_sum(self, lemmas: Sequence[Instance]) -> Term | None:
        """A bound that is enough, if it has explicit terms, as a harmonic sum has."""
        totals, third = self.totals, lemmas[-1].statement.show.args[1].args[-1]
        bound = None if has_family(third) else closed_forms.under_its_integral(totals.state, third)
        return bound if bound and not totals.failures(lemmas, totals.named(bound)).rows else None

    def _settling(self, positive: Term) -> Plan:
        """Prove that a sum is positive, as a mean of positive terms is, or else split on that."""
        state = self.totals.state
        search = _Search(GoalState(state.goal.showing(positive)), [])
        if (proof := next(search.completed(), None)) is None:
            return cases(positive)
        return proof if positive is state.show else Plan("cut", (positive,), first=proof)

    def _next(self, lemmas: Sequence[Instance], failures: Table) -> Instance | None:
        best, most = None, 0
        for finder in _FINDERS:
            if finder not in self._found:
                self._found[finder] = [x for summands in self.ranges for x in finder(summands)]
            for instance in (x for x in self._found[finder] if x not in lemmas):
                count = failures.truth(self.totals.named(instance.statement.show)).fails.sum()
                if count == failures.rows and not self.totals.failures([*lemmas, instance]).rows:
                    return instance
                if count > most * 1.2:  # the earlier finders' lemmas are the more telling
                    best, most = instance, count
        separating = (multipliers.linear(summands, lemmas, failures) for summands in self.ranges)
        return next(filter(None, separating), best)

    def _pruned(self, lemmas: list[Instance]) -> list[Instance]:
        for instance in lemmas[:-1]:
            fewer = [other for other in lemmas if other is not instance]
            lemmas = lemmas if self.totals.failures(fewer).rows else fewer
        return lemmas

    def _vanishing(self, failures: Table) -> Term | None:
        """That a sum is positive, if the goal is left false only where it is 0."""
        for term in self.sums:
            is_zero = np.all(failures.of(self.totals.named(term)).value == 0)
            if is_zero and failures.rows > 1 and self._may_vanish(term):
                return term > 0
        return None

    def _open_sign(self, lemmas: Sequence[Instance]) -> Term | None:
        """That a sum is positive, if a tangent is taken where that matters."""
        bodies = (x.args[0] for instance in lemmas for x in instance.values if x.op == "Lambda")
        parts = (x for x in subterms(*bodies) if x.op in ("log", "div", "sqrt", "pow"))
        return next(
            (x > 0 for x in outermost(*parts) if x in self.sums and self._may_vanish(x)), None
        )

    def _may_vanish(self, term: Term) -> bool:
        return self.totals.state.holds(term >= 0) and self.totals.state.is_open(term > 0)
