"""Differentiate in one variable: monotonicity, concavity, and splits where the slope turns.

The margin is first divided so that differentiation removes something: by the factor of a
logarithm or an erfc, or by one whole group of exponential terms.
"""

from collections.abc import Iterator
from contextlib import suppress
from fractions import Fraction
from functools import lru_cache
from itertools import islice, product
from typing import NamedTuple

import numpy as np

from kronproof.kernel import Rejected
from kronproof.kernel.algebra import Poly, normalizer
from kronproof.kernel.algebra.polynomial import monomial_term
from kronproof.kernel.derivative import derivative, smoothness
from kronproof.search.plan import Plan, cases, in_turn, infer, is_hopeful
from kronproof.search.ranges import range_of
from kronproof.search.scene import Scene, hard_terms
from kronproof.search.solve import coefficients, grouped, roots
from kronproof.search.tactics.factors import simplify
from kronproof.search.tactics.hypotheses import restated
from kronproof.search.unroll import has_family
from kronproof.search.witnesses import simple_between
from kronproof.terms import (
    ONE,
    TRUE,
    ZERO,
    Term,
    apply,
    conjuncts,
    negation,
    number,
    substitute,
    subterms,
    symbols,
    total,
)

_VANISH_IN_DERIVATIVE = ("log", "atan", "erfc")
_MAX_VIEWS = 6


class View(NamedTuple):
    """The margin divided by a term, as a function of x."""

    x: Term
    divisor: Term
    f: Term
    slope: Term
    difficulty: tuple[int, ...]


def _divisors(scene: Scene, x: Term) -> Iterator[Term]:
    yield ONE
    poly = scene.poly
    for base in poly.bases:
        if (base.op in _VANISH_IN_DERIVATIVE or base is x) and x in base.free:
            yield list(coefficients(poly, base).values())[-1].term
    groups = grouped(
        poly,
        lambda base, power: x in base.free and (base.op in ("exp", "pow") or power.denominator > 1),
    )
    if 1 < len(groups) <= 4:
        yield from (group.term for group in groups)
        for group in groups:
            yield monomial_term(f for f in group.items[0][0] if f[0].op in ("exp", "pow"))


def _moving_part(scene: Scene, divisor: Term, x: Term) -> Term:
    """The factors of the divisor that depend on x."""
    powers = scene.normal.of(divisor).factored[1]
    return monomial_term((base, times) for base, times in powers.items() if x in base.free)


@lru_cache(maxsize=512)
def _views(scene: Scene) -> list[View]:
    views: dict[tuple[object, ...], View] = {}
    for x in scene.variables if scene.is_tidy else ():
        with suppress(Rejected):
            for divisor in (
                dict.fromkeys(_moving_part(scene, d, x) for d in _divisors(scene, x))
                if x.sort == "real"
                else ()
            ):
                f = scene.margin if divisor is ONE else _quotient(scene, divisor)
                slope = derivative(f, x)
                # The plans see to the points at which the divisor vanishes.
                normal = (
                    normalizer(scene.goal.assuming(apply("!=", divisor, 0)).given)
                    if divisor is not ONE
                    else scene.normal
                )
                factors = [
                    b
                    for b, times in normal.of(slope).factored[1].items()
                    if times > 0 and b.op == "add"
                ]
                hard = hard_terms(*factors)
                logs = sum(x in term.free and term.op in _VANISH_IN_DERIVATIVE for term in hard)
                size = sum(factor.size for factor in factors)
                difficulty = (len(hard) + logs, len(symbols(*factors)), size + (divisor is not ONE))
                views.setdefault(
                    (x, *factors), View(x, divisor, f, _factored(normal.of(slope)), difficulty)
                )
    return sorted(views.values(), key=lambda view: view.difficulty)[:_MAX_VIEWS]


def _factored(poly: Poly) -> Term:
    scale, powers = poly.factored
    return monomial_term(powers.items(), scale) if scale else ZERO


def _quotient(scene: Scene, divisor: Term) -> Term:
    """The margin over the divisor, cancelled group by group."""
    normal = normalizer(scene.goal.assuming(apply("!=", divisor, 0)).given)
    hard = set(hard_terms(scene.margin))
    groups = grouped(scene.poly, lambda base, _: base in hard)
    return total(_factored(normal.of(group.term / divisor)) for group in groups)


def _on_interval(scene: Scene, view: View, rule: str, *options: str) -> Iterator[Plan]:
    """Plans that apply a rule of calculus to the view, once it is smooth on an interval."""
    x, f, span = view.x, view.f, range_of(scene, view.x)
    sign = ">" if view.divisor is ONE else scene.sign(view.divisor)
    if sign is None:
        yield from (
            cases(x <= root, cost=_awkwardness(root))
            for root in _inside(scene, x, roots(view.divisor, x, scene.normal))[:1]
        )
        return
    needs = [*conjuncts([smoothness(f, x)]), apply(sign[0], view.divisor, 0)]
    for bound in (*span.lower, *span.upper):
        end = bound.args[bound.args[0] is x]
        if bound.op == "<=" and not all(_holds_at(scene, need, x, end) for need in needs):
            yield cases(apply("<", *bound.args))
            return
    steps = []
    if view.divisor is not ONE:
        f, divisor = (f, view.divisor) if sign[0] == ">" else (-f, -view.divisor)
        facts = ["d > 0", "L - R == d*f", f"f {scene.relation} 0"]
        steps.append(infer(scene.show, facts, d=divisor, f=f))
    for lower, upper in islice(product(span.lower or [TRUE], span.upper or [TRUE]), 4):
        implied = span.consequences() if len(span.lower) + len(span.upper) > 2 else []
        keep = (
            [
                restated([*scene.given, *span.lower, *span.upper]),
                restated([*scene.given, *span.lower, *span.upper, *implied]),
            ]
            if implied
            else []
        )
        yield in_turn(*steps, *keep, Plan(rule, (x, lower, upper, *options)), then=simplify)


def _holds_at(scene: Scene, condition: Term, x: Term, value: Term) -> bool:
    there = substitute(condition, {x: value})
    return (
        scene.holds(condition)
        or scene.holds(there)
        or bool(scene.samples.rows and scene.samples.truth(there).holds.all())
    )


def _inside(scene: Scene, x: Term, places: list[Term]) -> list[Term]:
    """The places that x may lie on both sides of."""

    def is_inside(place: Term) -> bool:
        if np.isnan(scene.samples.of(place).value).any() and not has_family(place):
            return False
        return scene.sign(x - place) is None or not (
            place.free or scene.holds(x >= place) or scene.holds(x <= place)
        )

    return [place for place in places if is_inside(place)]


def _awkwardness(place: Term) -> int:
    """A split at a long transcendental term seldom leaves an easier goal."""
    return min(3, len(hard_terms(place)) // 2 + place.size // 15)


def _rank(plans: Iterator[list[Plan]]) -> Iterator[Plan]:
    """Each group of plans costs more than the one before."""
    rank = 0
    for group in plans:
        yield from (plan._replace(cost=plan.cost + min(rank, 3)) for plan in group)
        rank += any(plan.cost < 2 for plan in group)


def monotone(scene: Scene) -> Iterator[Plan]:
    """Follow a slope of one sign to an end, or split the range where the slope turns."""
    yield from _rank(list(_monotone(scene, view)) for view in _views(scene))


def _monotone(scene: Scene, view: View) -> Iterator[Plan]:
    sign = scene.sign(view.slope)
    turns = (
        _inside(scene, view.x, _turning_points(scene, view))
        if sign is None or len(scene.variables) == 1
        else []
    )
    if turns:
        yield cases(view.x <= turns[0], cost=_awkwardness(turns[0]))
    elif sign is not None:
        is_flipped = (scene.sign(view.divisor) or ">")[0] == "<"
        direction = "<" if (sign[0] == "<") != is_flipped else ">"
        for slope in [direction + "=", direction][: 1 + (scene.relation == ">")]:
            yield from (
                plan
                for plan in _on_interval(scene, view, "monotone", slope)
                if is_hopeful(scene.goal, plan)
            )
    elif len(scene.variables) == 1:
        yield from _trim(scene, view)


def _turning_points(scene: Scene, view: View) -> list[Term]:
    """Zeros of the slope: solved for, or guessed among simple numbers and the goal's own terms."""
    x = view.x
    if view.slope is ZERO:
        return []
    found = roots(view.slope, x, scene.normal)
    if _inside(scene, x, found):
        return found
    guesses = [number(Fraction(text)) for text in ("0", "1", "1/2", "-1", "2")]
    if len(scene.variables) == 1:
        guesses += [number(simple_between(*gap)) for gap in _sign_changes(scene, view)]
    for term in subterms(scene.margin):
        if x not in term.free and term.free and term.size <= 5 and term.sort != "boolean":
            guesses += [term, -term, 1 - term, 1 / term] if term.op == "variable" else [term]
        elif x in term.free and term.op in ("log", "exp"):
            guesses += roots(term.args[0] - int(term.op == "log"), x, scene.normal)
    at = (scene.samples.of(substitute(view.slope, {x: guess})) for guess in guesses)
    flat = [
        guess
        for guess, slope in zip(guesses, at, strict=True)
        if not (slope.positive | slope.negative).any() and np.isfinite(slope.value).any()
    ]
    return list(dict.fromkeys(flat))


def _sign_changes(scene: Scene, view: View) -> list[tuple[float, float]]:
    """Pairs of neighbouring samples between which the slope changes sign."""
    slope = scene.samples.of(view.slope)
    is_clear = slope.positive | slope.negative
    places = scene.samples.columns[view.x][is_clear]
    order = np.argsort(places)
    places, rising = places[order], slope.positive[is_clear][order]
    return [(places[i], places[i + 1]) for i in np.flatnonzero(rising[1:] != rising[:-1])]


def _trim(scene: Scene, view: View) -> Iterator[Plan]:
    """Cut off a monotone piece at an end that is infinite, singular or tight."""
    x, span, changes = view.x, range_of(scene, view.x), _sign_changes(scene, view)
    if not changes or len(span.lower) > 1 or len(span.upper) > 1:
        return
    for side, bounds, turn in ((-1, span.lower, changes[0][0]), (1, span.upper, changes[-1][1])):
        if not bounds:
            far = turn + side * (1 + abs(turn))
            yield cases(x <= simple_between(*sorted((turn + side * 0.1 * (1 + abs(turn)), far))))
            return
        end = bounds[0].args[side > 0]
        if not end.free and not scene.samples.of(substitute(scene.margin, {x: end})).positive.all():
            edge = float(scene.samples.of(end).value[0])
            if edge != turn:
                yield cases(
                    x <= simple_between(*sorted(((3 * turn + edge) / 4, (turn + edge) / 2)))
                )
                return


def concave(scene: Scene) -> Iterator[Plan]:
    """A concave margin is least at an end of the range."""

    def plans(view: View) -> list[Plan]:
        curvature = derivative(derivative(view.f, view.x), view.x)
        if scene.sign(view.slope) is not None or not scene.seems(curvature * view.divisor <= 0):
            return []
        return [
            plan for plan in _on_interval(scene, view, "concave") if is_hopeful(scene.goal, plan)
        ]

    yield from _rank(map(plans, _views(scene)))


def stationary(scene: Scene) -> Iterator[Plan]:
    """The margin is least at an end of the range, or at a local minimum."""
    turning = (view for view in _views(scene)[:3] if scene.sign(view.slope) is None)
    yield from _rank(
        [p for p in _on_interval(scene, view, "stationary") if is_hopeful(scene.goal, p)]
        for view in turning
    )


def compare_bounds(scene: Scene) -> Iterator[Plan]:
    """Where a variable has two bounds on one side, split on which is the tighter."""
    for x in scene.variables if scene.is_tidy else ():
        span = range_of(scene, x)
        for side, bounds in enumerate((span.lower, span.upper)):
            if len(bounds) > 1:
                first, second = (bound.args[side] for bound in bounds[:2])
                if not scene.holds(first <= second) and not scene.holds(negation(first <= second)):
                    yield cases(first <= second)
