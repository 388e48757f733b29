"""Quotient and remainder: name a floor, and write what it divides in terms of it."""

from collections.abc import Iterator

from kronproof.search.moves import changed, rearranged, renamed, restated
from kronproof.search.plan import LONG_SHOT, Plan, in_turn, on_relations
from kronproof.search.sampling import variables_of
from kronproof.search.scene import Scene
from kronproof.search.solve import coefficients
from kronproof.terms import ONE, RELATIONS, Term, apply, fresh, subterms


@on_relations
def divide(scene: Scene) -> Iterator[Plan]:
    """The innermost floor goes first. A power of -1 asks for the floor of half its exponent."""
    for term in subterms(scene.poly.term):
        is_short = term.op == "floor" and term.size <= 8 and len(term.free) == 1
        if term.op == "pow" and term.args[0].value == -1 and term.args[1].sort == "integer":
            term = apply("floor", term.args[1] / 2)
        if term.op == "floor" and not all(_is_fraction(scene, x) for x in variables_of(term)):
            tidy = [] if scene.margin is scene.poly.term else [rearranged(scene, scene.poly.term)]
            yield in_turn(*tidy, _with_remainder(scene, term)).costing(0 if is_short else LONG_SHOT)
            return


def _is_fraction(scene: Scene, x: Term) -> bool:
    return scene.holds(x >= 0) and scene.holds(x < 1)


def _with_remainder(scene: Scene, floor: Term) -> Plan:
    q = fresh("q", "integer", *scene.goal.terms)
    if (division := next(_divisions(scene, floor.args[0]), None)) is None:
        return _named(scene, floor, q, [floor <= floor.args[0], floor.args[0] < floor + 1])
    x, unit = division
    floor = apply("floor", scene.normal.tidy(x / unit))
    r = fresh("r", x.sort, *scene.goal.terms)
    named = _named(scene, floor, q, [floor * unit <= x, x < floor * unit + unit])
    return in_turn(named, changed(x, r, x - q * unit, q * unit + r), then=_cancel_in_hypotheses)


def _named(scene: Scene, floor: Term, name: Term, bounds: list[Term]) -> Plan:
    signs = [floor >= least for least in (1, 0) if scene.holds(floor >= least)]
    return renamed([*scene.given, *bounds, *signs[:1]], {floor: name})


def _divisions(scene: Scene, inner: Term) -> Iterator[tuple[Term, Term]]:
    """A variable, and a positive step in it that moves `inner` by a whole number."""
    for x in variables_of(inner):
        parts = coefficients(scene.normal.of(inner), x)
        if max(parts, default=0) != 1 or not parts.keys() <= {0, 1}:
            continue
        if any(x in part.term.free for part in parts.values()):
            continue
        slope = parts[1].constant
        if x.sort == "real" and slope is not None and slope.denominator == 1:
            yield x, ONE
        for unit in (scene.normal.tidy(side / parts[1].term) for side in (1, -1)):
            if unit.sort in ("integer", x.sort) and scene.holds(unit > 0):
                yield x, unit


def _cancel_in_hypotheses(scene: Scene) -> Iterator[Plan]:
    """Cancel what both sides of a hypothesis share."""

    def cancelled(fact: Term) -> Term:
        if fact.op not in RELATIONS:
            return fact
        return apply(fact.op, scene.normal.tidy(fact.args[0] - fact.args[1]), 0)

    yield restated(map(cancelled, scene.given))
