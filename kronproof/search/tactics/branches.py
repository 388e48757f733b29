"""Split into cases wherever the normal form or a floor has more than one branch."""

from collections.abc import Iterator

from kronproof.search.plan import Plan, cases, in_turn, rearranged
from kronproof.search.ranges import range_of
from kronproof.search.sampling import variables_of
from kronproof.search.scene import Scene, binders
from kronproof.search.solve import coefficients
from kronproof.search.tactics.hypotheses import restated
from kronproof.search.tactics.variables import changed
from kronproof.terms import (
    ONE,
    RELATIONS,
    Term,
    apply,
    equation,
    fresh,
    negation,
    substitute,
    subterms,
)

_MAX_VALUES = 45


def _conditions(scene: Scene, term: Term) -> list[Term]:
    """What the normal form would have to know, to take the term apart."""
    args = term.args
    match term.op:
        case "Abs":
            return [args[0] >= 0]
        case "Min" | "Max":
            return [args[0] <= args[1]]
        case "If":
            return [args[0]]
        case "binomial":
            return [args[1] >= 0, args[1] <= args[0]]
        case "pow" if args[1].op != "number":
            is_zero = scene.holds(equation(args[0], 0))
            return [equation(args[1], 0)] if is_zero else [args[0] > 0, args[0] < 0]
        case "Sum" | "Product":
            return [args[2] <= args[3] + 1]
    return []


def unfold(scene: Scene) -> Iterator[Plan]:
    """Split on the innermost condition that keeps a term whole."""
    if not scene.is_relation:
        return
    for term in subterms(scene.poly.term, *(fact for fact in scene.given if fact.op != "or")):
        for condition in _conditions(scene, term) if term.free else ():
            if not scene.holds(condition) and not scene.holds(negation(condition)):
                likely = [c for c in (condition, negation(condition)) if scene.seems(c)]
                if len(likely) == 1 and term.op != "pow" and len(scene.variables) <= 3:
                    yield Plan("cut", (likely[0],))
                yield cases(condition, cost=int(term.op in ("Sum", "Product")))
                return


def unfold_inside(scene: Scene) -> Iterator[Plan]:
    """Split on the sign of a fixed base that stands, to a varying power, in a sum."""
    for binder in binders(scene.poly.term) if scene.is_relation else ():
        for base in (
            term.args[0]
            for term in subterms(binder.args[0])
            if term.op == "pow" and term.args[1].free
        ):
            if (
                base.free <= scene.show.free
                and not scene.holds(base > 0)
                and not scene.holds(base <= 0)
            ):
                yield cases(base > 0, cost=1)
                return


def enumerate_values(scene: Scene) -> Iterator[Plan]:
    """Halve the range of an integer that has only a few values."""
    for n in variables_of(*scene.goal.terms):
        span = range_of(scene, n) if n.sort == "integer" else None
        for low in span.lower if span else ():
            for high in span.upper if span else ():
                width = scene.normal.of(high.args[1] - low.args[0]).constant
                if (
                    low.args[0].sort == "integer"
                    and width is not None
                    and 1 <= width <= _MAX_VALUES
                ):
                    middle = scene.normal.tidy(low.args[0] + int(width) // 2)
                    yield cases(n <= middle, cost=int(width > 8))
                    return


def divide(scene: Scene) -> Iterator[Plan]:
    """Name a floor, or half an exponent of -1, and write what is divided by its remainder."""
    for term in subterms(scene.poly.term) if scene.is_relation else ():
        if term.op == "pow" and term.args[0].value == -1 and term.args[1].sort == "integer":
            term = apply("floor", term.args[1] / 2)
        if term.op == "floor" and not all(
            scene.holds(apply("and", x >= 0, x < 1)) for x in variables_of(term)
        ):
            tidy = [] if scene.margin is scene.poly.term else [rearranged(scene, scene.poly.term)]
            is_short = term.args[0].size <= 7 and len(term.free) == 1
            yield in_turn(*tidy, *_with_remainder(scene, term))._replace(cost=int(not is_short))
            return


def _with_remainder(scene: Scene, floor: Term) -> list[Plan]:
    inner = floor.args[0]
    x, unit = None, ONE
    for candidate in variables_of(inner):
        parts = coefficients(scene.normal.of(inner), candidate)
        if (
            set(parts) <= {0, 1}
            and 1 in parts
            and all(candidate not in part.term.free for part in parts.values())
        ):
            step = scene.normal.tidy(1 / parts[1].term)
            if candidate.sort == "real" and not step.free and step.value.numerator in (1, -1):
                x, unit, floor = candidate, ONE, apply("floor", candidate)
            elif step.sort in ("integer", candidate.sort) and x is None:
                x, unit = candidate, step if scene.holds(step > 0) else scene.normal.tidy(-step)
                floor = apply("floor", scene.normal.tidy(x / unit))
    q = fresh("q", "integer", *scene.goal.terms)
    signs = [floor >= bound for bound in (1, 0) if scene.holds(floor >= bound)][:1]
    if x is None or not scene.holds(unit > 0):
        facts = [floor <= inner, inner < floor + 1]
        return [restated([*scene.given, *facts, *signs]), Plan("generalize", (q, floor))]
    facts = [floor * unit <= x, x < floor * unit + unit]
    r = fresh("r", x.sort, *scene.goal.terms)
    named = [restated([*scene.given, *facts, *signs]), Plan("generalize", (q, floor))]
    *steps, last = changed(x, r, x - q * unit, q * unit + r)
    return [*named, *steps, last._replace(then=_with_plain_bounds)]


def _with_plain_bounds(scene: Scene) -> Iterator[Plan]:
    """Cancel what both sides of a hypothesis share."""
    yield restated(
        apply(fact.op, scene.normal.tidy(fact.args[0] - fact.args[1]), 0)
        if fact.op in RELATIONS
        else fact
        for fact in scene.given
    )


def at_equality(scene: Scene) -> Iterator[Plan]:
    """Split an integer's range at a term of the goal at which both sides are equal."""
    for n in scene.variables if scene.is_inequality else ():
        places = [
            t for t in subterms(scene.show) if t.sort == "integer" and t.free and n not in t.free
        ]
        for place in places if n.sort == "integer" else ():
            if scene.sign(n - place) is None and scene.normal.vanishes(
                substitute(scene.margin, {n: place})
            ):
                yield cases(n <= place)
