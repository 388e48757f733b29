"""Differentiate in one variable: monotonicity, concavity, and splits where the slope turns."""

from collections.abc import Iterable, Iterator
from itertools import islice, product

from kronproof.kernel.derivative import derivative, smoothness
from kronproof.search.moves import cases, infer, restated
from kronproof.search.plan import LONG_SHOT, Plan, in_turn, is_hopeful, on_tidy_inequalities
from kronproof.search.ranges import range_of
from kronproof.search.scene import Scene, hard_terms
from kronproof.search.slopes import View, inside, sign_changes, turning_points, views
from kronproof.search.solve import roots
from kronproof.search.tactics.factors import simplify
from kronproof.search.witnesses import simple_between
from kronproof.terms import ONE, TRUE, Term, apply, conjuncts, substitute


@on_tidy_inequalities
def monotone(scene: Scene) -> Iterator[Plan]:
    """Follow a slope of one sign to an end, or split the range where the slope turns."""
    return _ranked(_follow_slope(scene, view) for view in views(scene))


@on_tidy_inequalities
def concave(scene: Scene) -> Iterator[Plan]:
    """A concave margin is least at an end of the range."""

    def is_arched(view: View) -> bool:
        curvature = derivative(derivative(view.f, view.x), view.x)
        return scene.sign(view.slope) is None and scene.seems(curvature * view.divisor <= 0)

    return _ranked(_on_interval(scene, view, "concave") for view in filter(is_arched, views(scene)))


@on_tidy_inequalities
def stationary(scene: Scene) -> Iterator[Plan]:
    """The margin is least at an end of the range, or at a local minimum."""
    turning = (view for view in views(scene)[:3] if scene.sign(view.slope) is None)
    return _ranked(_on_interval(scene, view, "stationary") for view in turning)


@on_tidy_inequalities
def compare_bounds(scene: Scene) -> Iterator[Plan]:
    """Where a variable has two bounds on one side, split on which is the tighter."""
    for bounds in (side for x in scene.variables for side in range_of(scene, x)):
        if len(bounds) > 1 and scene.is_open(bounds[0].end <= bounds[1].end):
            yield cases(bounds[0].end <= bounds[1].end)


def _ranked(groups: Iterable[Iterable[Plan]]) -> Iterator[Plan]:
    """Each promising group of plans makes those after it cost more."""
    rank = 0
    for group in map(list, groups):
        yield from (plan.costing(min(rank, 3)) for plan in group)
        rank += any(plan.cost < LONG_SHOT for plan in group)


def _split(x: Term, place: Term) -> Plan:
    """A split at a long transcendental term seldom leaves an easier goal, and costs more."""
    return cases(x <= place, cost=min(3, len(hard_terms(place)) // 2 + place.size // 15))


def _follow_slope(scene: Scene, view: View) -> Iterator[Plan]:
    sign, is_alone = scene.sign(view.slope), len(scene.variables) == 1
    if (sign is None or is_alone) and (places := turning_points(scene, view)):
        yield _split(view.x, places[0])
    elif sign is not None:
        is_falling = (sign[0] == "<") != (scene.sign(view.divisor) in ("<", "<="))
        strict = "<" if is_falling else ">"
        yield from _on_interval(scene, view, "monotone", strict + "=")
        if scene.relation == ">":
            yield from _on_interval(scene, view, "monotone", strict)
    elif is_alone:
        yield from islice(_trims(scene, view), 1)


def _trims(scene: Scene, view: View) -> Iterator[Plan]:
    """Cut off a monotone piece at an end that is infinite, singular or tight."""
    x, span, changes = view.x, range_of(scene, view.x), sign_changes(scene, view)
    if not changes or len(span.lower) > 1 or len(span.upper) > 1:
        return
    for side, bounds, turn in ((-1, span.lower, changes[0][0]), (1, span.upper, changes[-1][1])):
        if not bounds:
            reach = side * (1 + abs(turn))
            yield cases(x <= simple_between(turn + 0.1 * reach, turn + reach))
        elif not (end := bounds[0].end).free:
            has_room = scene.samples.of(substitute(scene.margin, {x: end})).positive.all()
            reach = float(scene.samples.of(end).value[0]) - turn
            if reach and not has_room:
                yield cases(x <= simple_between(turn + reach / 4, turn + reach / 2))


def _on_interval(scene: Scene, view: View, rule: str, *options: str) -> Iterator[Plan]:
    """Plans that apply a rule of calculus to the view, or the split that must come first."""
    x, span = view.x, range_of(scene, view.x)
    sign = ">" if view.divisor is ONE else scene.sign(view.divisor)
    if sign is None:
        zeros = inside(scene, x, roots(view.divisor, x, scene.normal))
        yield from (_split(x, zero) for zero in zeros[:1])
        return
    needs = [*conjuncts([smoothness(view.f, x)]), apply(sign[0], view.divisor, 0)]
    for bound in span.bounds:
        if bound.is_closed and not all(_holds_at(scene, need, x, bound.end) for need in needs):
            yield cases(apply("<", *bound.condition.args))
            return

    steps = []
    if view.divisor is not ONE:
        f, divisor = (view.f, view.divisor) if sign[0] == ">" else (-view.f, -view.divisor)
        facts = ["d > 0", "L - R == d*f", f"f {scene.relation} 0"]
        steps.append(infer(scene.show, facts, d=divisor, f=f))
    # The rule keeps one bound on each side, so first draw what the others say.
    if len(span.bounds) > 2 and (implied := span.consequences()):
        known = [*scene.given, *span.conditions]
        steps += [restated(known), restated(known + implied)]
    sides = ([bound.condition for bound in side] or [TRUE] for side in span)
    for interval in islice(product(*sides), 4):
        plan = in_turn(*steps, Plan(rule, (x, *interval, *options)), then=simplify)
        if is_hopeful(scene.goal, plan):
            yield plan


def _holds_at(scene: Scene, condition: Term, x: Term, value: Term) -> bool:
    there = substitute(condition, {x: value})
    if scene.holds(condition) or scene.holds(there):
        return True
    return bool(scene.samples.rows and scene.samples.truth(there).holds.all())
