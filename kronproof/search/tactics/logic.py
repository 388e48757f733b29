"""Take the conclusion apart, down to inequalities."""

from collections.abc import Iterator

from kronproof.search.moves import cases, infer, restated
from kronproof.search.plan import Plan
from kronproof.search.scene import Scene
from kronproof.search.solve import roots
from kronproof.search.unroll import has_family
from kronproof.terms import fresh, negation, product


def take_apart(scene: Scene) -> Iterator[Plan]:
    show = scene.show
    match show.op:
        case "and":
            yield Plan("each", final=True)
        case "All":
            index = fresh(show.args[1].name, "integer", *scene.goal.terms)
            yield Plan("introduce", (index,), final=True)
        case "or":
            for rank, part in enumerate(reversed(show.args)):
                yield Plan("otherwise", (part,), cost=min(rank, 1))
        case "!=":
            yield from _apart(scene)


def _apart(scene: Scene) -> Iterator[Plan]:
    """Two sides differ if one is the larger, factor by factor, or on each side of a root."""
    left, right = scene.show.args
    yield infer(scene.show, ["L > R"])
    yield infer(scene.show, ["L < R"])
    if left.op == "mul" and not right.free:
        facts = ["R == 0", "L == a*b", "a != 0", "b != 0"]
        yield infer(scene.show, facts, a=left.args[0], b=product(left.args[1:]))
    for x in scene.variables[:2]:
        for root in roots(scene.margin, x, scene.normal):
            if scene.sign(x - root) is None:
                yield cases(x < root, cost=1)


def both_ways(scene: Scene) -> Iterator[Plan]:
    """An equation is two inequalities."""
    if scene.relation == "==":
        yield infer(scene.show, ["L >= R", "L <= R"])


def absurd(scene: Scene) -> Iterator[Plan]:
    """Where no point meets the hypotheses, disprove one of them from the others."""
    if scene.samples.rows or any(map(has_family, scene.given)):
        return
    for rank, fact in enumerate(reversed(scene.given)):
        others = tuple(other for other in scene.given if other is not fact)
        if Scene(scene.goal._replace(given=others)).samples.rows:
            yield Plan("cut", (negation(fact),), first=restated(others), cost=min(rank, 1))
