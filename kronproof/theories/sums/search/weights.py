"""Where weights add up to 1, a constant is a weighted sum too, to be compared term by term."""

from collections.abc import Iterator

from kronproof.kernel.algebra.polynomial import monomial_term
from kronproof.logic import ONE, REAL, ZERO, Term, fresh, substitute, subterms, total
from kronproof.search.moves import infer, renamed, restated
from kronproof.search.plan import Plan, in_turn
from kronproof.search.state import GoalState
from kronproof.theories.sums.search.pointwise import merges


def by_total_weight(state: GoalState) -> Iterator[Plan]:
    """The logarithm of a sum first gives way to its tangent at 1."""
    masses = [x.args[0] for x in state.given if x.op == "==" and x.args[1] is ONE]
    if state.relation != ">=" or not state.show.contains("Sum"):
        return
    for mass in (x for x in masses if x.op == "Sum"):
        margin, slope, gap, steps = _without_logarithm(state)
        parts = (monomial_term(*x) for x in state.normal.of(margin).items)
        if (constant := total(x for x in parts if not x.contains("Sum"))) is ZERO:
            continue
        weighted = state.normal.tidy(margin - constant + constant * mass)
        for merged in merges(GoalState(state.goal.showing(weighted >= 0)))[:1]:
            facts = ["L - R == f + c*(1 - s) + g*u", "s == 1", "g >= 0", "u >= 0", "f >= 0"]
            last = infer(state.show, facts, f=weighted, c=constant, s=mass, g=slope, u=gap)
            yield in_turn(Plan("cut", (weighted >= 0,), first=merged), *steps, last)


def _without_logarithm(state: GoalState) -> tuple[Term, Term, Term, list[Plan]]:
    """A margin that is less by a slope times a gap, those two, and the proof of the gap's sign."""
    for log in (x for x in subterms(state.show) if x.op == "log" and x.args[0].op == "Sum"):
        (whole,) = log.args
        at_zero, at_one = (substitute(state.margin, {log: x}) for x in (ZERO, ONE))
        slope, gap = state.normal.tidy(at_zero - at_one), whole - 1 - log
        if not slope.contains("Sum") and state.holds(slope >= 0):
            name = fresh("x", REAL, *state.goal.terms)
            positive = Plan("cut", (whole > 0,), first=restated(state.given))
            tangent = Plan("cut", (gap >= 0,), first=renamed([whole > 0], {whole: name}))
            return substitute(state.margin, {log: whole - 1}), slope, gap, [positive, tangent]
    return state.margin, ZERO, ZERO, []
