"""Induction on an integer that counts terms, or stands in a factorial or an exponent."""

from collections.abc import Iterator

from kronproof.kernel import Goal
from kronproof.search.plan import Plan, in_turn
from kronproof.search.ranges import range_of
from kronproof.search.scene import Scene, hard_terms
from kronproof.search.tactics.bounds import eliminations
from kronproof.search.tactics.variables import changed
from kronproof.terms import ZERO, Term, fresh, substitute, subterms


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


def _detour(scene: Scene, n: Term, step: int) -> int:
    """An extra cost, unless the next case seems to follow from this one by subtraction."""
    *given, show = (substitute(term, {n: n + step}) for term in scene.goal.terms)
    following = Scene(Goal.of([*scene.given, *given, scene.show], show))
    if any(term.op in ("Abs", "Min", "Max", "If") for term in subterms(following.poly.term)):
        return 1
    return 0 if next(eliminations(following, scene.show), None) else 4


def induct(scene: Scene) -> Iterator[Plan]:
    if not scene.is_inequality and scene.relation != "==":
        return
    # Inside an induction, its hypothesis is a better lead than another induction.
    nested = 2 * any(hard_terms(fact) for fact in scene.given if fact.op != "All")
    counters = _counters(scene)
    for n, cost in sorted(counters.items(), key=lambda item: item[1]):
        for plan in _upwards(scene, n):
            yield plan._replace(cost=cost + nested + _detour(scene, n, 1))
    for n, cost in counters.items():
        for end in (bound.args[1] for bound in range_of(scene, n).upper):
            if end.sort == "integer" and not (detour := _detour(scene, n, -1)) > 1:
                j = fresh("j", "integer", *scene.goal.terms)
                plan = in_turn(
                    *changed(n, j, end - n, end - j), Plan("induction", (j, ZERO, ((),)))
                )
                yield plan._replace(cost=cost + nested + detour + 1)
        for other in (other for other in counters if other is not n):
            yield from (plan._replace(cost=cost + nested + 4) for plan in _upwards(scene, n, other))
