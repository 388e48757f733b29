"""Conditions that hold near a point, or almost everywhere."""

from collections.abc import Iterator
from itertools import pairwise

from kronproof.logic import MINUS_OO, OO, Term, negation, renamed_apart, subterms
from kronproof.logic.randomness import has_randomness
from kronproof.search.moves import restated
from kronproof.search.plan import Plan, is_hopeful
from kronproof.search.state import GoalState
from kronproof.theories.analysis.operators import approach
from kronproof.theories.analysis.search.basics import OPERATORS, state_of
from kronproof.theories.analysis.search.evaluation import guard, workable
from kronproof.theories.analysis.search.integrals import turning_points
from kronproof.theories.analysis.trusted.binders import Opened


def near_a_point(state: GoalState) -> Iterator[Plan]:
    for condition in (part for part in subterms(state.show) if part.op == "Eventually"):
        if not condition.args[0].contains(*OPERATORS, "Sum"):
            yield from workable(state, [Plan("expand_condition", (condition,), final=True)])
        if condition is state.show:
            renamed = renamed_apart(condition, *state.goal.terms)
            near = approach("Eventually", guard(state, renamed), *renamed.args[1:])
            yield Plan("nearby", (near,))


def without_the_outcome(state: GoalState) -> Iterator[Plan]:
    """A condition near a point, on plain numbers, seldom needs what is said of random variables."""
    if state.show.op in ("Eventually", "Converges") and not has_randomness(state.show):
        yield restated(x for x in state.given if not (has_randomness(x) or x.has_matrices))


def almost_everywhere(state: GoalState) -> Iterator[Plan]:
    """Leave out the points at which the condition turns, or find a stretch where it fails."""
    condition = negation(state.show) if state.show.op == "not" else state.show
    if condition.op != "AlmostAll":
        return
    span = Opened.of(state.goal, condition, ("AlmostAll",))
    within = state_of((*state.given, span.between), span.x, *_sides(span.body))
    points = turning_points(within, span.x, span.body)
    if condition is state.show:
        yield Plan("almost_all", (tuple(dict.fromkeys(points)),))
        return
    marks = [*points, *(end for end in (span.lower, span.upper) if end.is_number)]
    marks += [mark + 1 for mark in marks if span.upper is OO]
    marks += [mark - 1 for mark in marks if span.lower is MINUS_OO]
    marks.sort(key=lambda mark: state.samples.of(mark).value[:1].sum())
    plans = (Plan("fails_between", (condition, *pair)) for pair in pairwise(marks))
    yield from (plan for plan in plans if is_hopeful(state.goal, plan))


def _sides(condition: Term) -> list[Term]:
    return [
        x for x in subterms(condition, under_binders=True) if x in condition.free and x.is_number
    ]
