"""Induction on an integer that counts terms, or stands in a factorial or an exponent."""

from collections.abc import Iterator

from kronproof.search.plan import Plan, in_turn
from kronproof.search.ranges import range_of
from kronproof.search.scene import Scene, hard_terms
from kronproof.search.tactics.variables import changed
from kronproof.terms import ZERO, Term, fresh, subterms


def _counters(scene: Scene) -> dict[Term, int]:
    """The integers worth an induction, each with a cost: the less promising, the higher."""
    costs: dict[Term, int] = {}
    for term in subterms(scene.show):
        if term.op in ("Sum", "Product"):
            limits = term.args[2].free | term.args[3].free
            found = {n: 2 * (n in term.args[0].free) for n in limits}
        elif term.op in ("factorial", "binomial", "at"):
            found = dict.fromkeys(term.free, 0)
        else:
            found = dict.fromkeys(term.args[1].free, 1) if term.op == "pow" else {}
        costs |= {n: min(cost, costs.get(n, cost)) for n, cost in found.items()}
    return {n: costs[n] for n in scene.variables if n in costs and n.sort == "integer"}


def _upwards(scene: Scene, n: Term, *others: Term) -> Iterator[Plan]:
    instances = ((), *(((other, other - 1),) for other in others))
    for bound in range_of(scene, n).lower:
        start = bound.args[0]
        if start.sort == "integer" and start.free.isdisjoint(others):
            yield Plan("induction", (n, start, instances))


def induct(scene: Scene) -> Iterator[Plan]:
    if not scene.is_relation:
        return
    # Inside an induction, its hypothesis is a better lead than another induction.
    nested = 2 * any(hard_terms(fact) for fact in scene.given if fact.op != "All")
    counters = _counters(scene)
    for n, cost in sorted(counters.items(), key=lambda item: item[1]):
        yield from (plan._replace(cost=cost + nested) for plan in _upwards(scene, n))
    for n, cost in counters.items():
        for bound in range_of(scene, n).upper:
            if (end := bound.args[1]).sort == "integer":
                j = fresh("j", "integer", *scene.goal.terms)
                steps = changed(n, j, end - n, end - j)
                plan = in_turn(*steps, Plan("induction", (j, ZERO, ((),))))
                yield plan._replace(cost=cost + nested + 1)
        for other in (other for other in counters if other is not n):
            yield from (plan._replace(cost=cost + nested + 2) for plan in _upwards(scene, n, other))
