"""Guess a closed form or an integral bound for a sum. Induction must confirm the guess."""

from collections.abc import Iterator
from fractions import Fraction
from itertools import islice, product

from flint import fmpq_poly

from kronproof.kernel.algebra import normalizer
from kronproof.kernel.derivative import derivative
from kronproof.logic import (
    ONE,
    Term,
    apply,
    body_at,
    equation,
    number,
    substitute,
    subterms,
    total,
    variable,
)
from kronproof.search import suggestions
from kronproof.search.moves import after, cases, rearranged, restated
from kronproof.search.plan import Plan, in_turn, on_inequalities
from kronproof.search.state import GoalState, binders
from kronproof.search.subtraction import cancelled
from kronproof.search.unroll import has_family
from kronproof.theories.integers.search.induction import induct

_HEADS = (1, 0, 2, 4, 9)  # how many terms are summed exactly before the integral takes over
_POWERS = tuple(map(number, range(1, 7)))
_SHIFTS = (Fraction(0), Fraction(1, 2), Fraction(1))


def _sums(state: GoalState) -> Iterator[Term]:
    """The sums of the normal form whose terms do not depend on their limits."""
    for term in reversed(state.poly.bases):
        if term.op == "Sum" and not has_family(term):
            body, _, lower, upper = term.args
            if body.free.isdisjoint(lower.free | upper.free):
                yield term


def by_induction(state: GoalState, guess: Term) -> Plan:
    """Confirm the guess from the hypotheses on its own variables, and go on with it."""
    own = tuple(fact for fact in state.given if fact.free <= guess.free)
    confirm = induct if own == state.given else in_turn(restated(own), then=induct)
    return Plan("cut", (guess,), first=confirm)


def _using(state: GoalState, guess: Term) -> Iterator[Plan]:
    if state.seems(guess):
        yield from after(by_induction(state, guess), cancelled(state, guess))


@on_inequalities
def geometric(state: GoalState) -> Iterator[Plan]:
    for term in _sums(state):
        inner, renamed = state.normal.inside(term)
        body, k, lower, upper = renamed.args
        is_power = body.op == "pow" and body.args[1] is k
        ratio = body.args[0] if is_power else inner.tidy(body_at(term, k + 1) / body)
        if k in ratio.free:
            continue
        if state.holds(apply("!=", ratio, 1)):
            value = (body_at(term, upper + 1) - body_at(term, lower)) / (ratio - 1)
            yield from _using(state, equation(term, value))
        else:
            yield cases(equation(ratio, 1), cost=1)


@on_inequalities
def suggested(state: GoalState) -> Iterator[Plan]:
    for term in _sums(state):
        body, k, lower, upper = term.args
        if (f := suggestions.antidifference(body, k)) is not None:
            value = substitute(f, {k: upper + 1}) - substitute(f, {k: lower})
            yield from _using(state, equation(term, value))


def of_powers(state: GoalState) -> Iterator[Plan]:
    """Faulhaber's formula, where the length in the terms keeps an induction from the whole."""
    sums = binders(state.show) if state.relation == "==" else []
    if all(x.args[0].free.isdisjoint(x.args[3].free) for x in sums):
        return
    for term in _sums(state):
        body, k, lower, upper = term.args
        base, power = body.args if body.op == "pow" else (body, ONE)
        if base is k and power in _POWERS and state.holds(lower <= upper + 1):
            degree = int(power.value) + 1
            value = total(
                Fraction(int(c.p), int(c.q) * degree) * ((upper + 1) ** n - lower**n)
                for n, c in enumerate(fmpq_poly.bernoulli_poly(degree).coeffs())
                if n and c
            )
            guess = equation(term, state.normal.tidy(value))
            put_in = Plan("replace", ((guess.args,),))
            yield in_turn(by_induction(state, guess), rearranged(state, state.poly.term), put_in)
            return


@on_inequalities
def by_integral(state: GoalState) -> Iterator[Plan]:
    """Bound a sum by an integral. It is a stronger hypothesis, for which induction goes through."""
    for term in _sums(state):
        if (area := _antiderivative(state, term)) is not None:
            plans = islice(_integral_bounds(state, term, area), 3)
            yield from (plan.costing(rank) for rank, plan in enumerate(plans))


def _integral_bounds(state: GoalState, term: Term, area: Term) -> Iterator[Plan]:
    body, k, lower, upper = term.args
    for head in _HEADS[:2] if lower.free else _HEADS:
        last = lower + (head - 1)
        beyond = (
            state if state.holds(upper >= last) else GoalState(state.goal.assuming(upper >= last))
        )
        for shift, op in product(_SHIFTS, ("<=", ">=")):
            tail = substitute(area, {k: upper + shift}) - substitute(area, {k: last + shift})
            guess = apply(op, term, beyond.normal.tidy(apply("Sum", body, k, lower, last) + tail))
            if _is_inductive(beyond, guess):
                for plan in (plan for plan in _using(beyond, guess) if plan.rule != "cases"):
                    yield plan if beyond is state else cases(upper >= last)


def under_its_integral(state: GoalState, term: Term) -> Term | None:
    """The usual bound on a sum of falling terms: the first, and the integral for the others."""
    _, k, lower, upper = term.args
    if (area := _antiderivative(state, term)) is None:
        return None
    rest = substitute(area, {k: upper}) - substitute(area, {k: lower})
    bound = term <= state.normal.tidy(body_at(term, lower) + rest)
    return bound if state.seems(bound) else None


def _is_inductive(state: GoalState, guess: Term) -> bool:
    if not state.samples.truth(guess).allows.any() or not state.seems(guess):
        return False
    return any(plan.cost == 0 for plan in islice(induct(GoalState(state.goal.showing(guess))), 2))


def _antiderivative(state: GoalState, term: Term) -> Term | None:
    """Of a sum's body, in its index."""
    k = term.args[1]
    x = variable(k.name)
    f = body_at(term, x)
    normal = normalizer(state.goal.assuming(x >= term.args[2]).given)
    # Where f is a power of a line, or an exponential, f*line has a derivative of f times a rate.
    for line in (t for t in (x, *subterms(f), ONE) if t.op in ("variable", "add", "number")):
        slope = derivative(line, x)
        rate = normal.tidy(derivative(f, x) * line / f + slope)
        if x not in rate.free and not slope.free:
            factor = apply("log", line) / slope if normal.vanishes(rate) else 1 / rate
            return substitute(normal.tidy(f * line * factor), {x: k})
    area = suggestions.antiderivative(f, x)
    return area and substitute(area, {x: k})
