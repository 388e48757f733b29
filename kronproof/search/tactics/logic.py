"""Take the conclusion apart, down to inequalities."""

from collections.abc import Iterator

from kronproof.search.plan import Plan, cases, infer
from kronproof.search.scene import Scene
from kronproof.search.solve import roots
from kronproof.search.unroll import has_family
from kronproof.terms import fresh, negation, product


def take_apart(scene: Scene) -> Iterator[Plan]:
    show = scene.show
    if show.op == "and":
        yield Plan("each", final=True)
    elif show.op == "All":
        yield Plan(
            "introduce", (fresh(show.args[1].name, "integer", *scene.goal.terms),), final=True
        )
    elif show.op == "or":
        for rank, part in enumerate(reversed(show.args)):
            yield Plan("otherwise", (part,), cost=min(rank, 1))
    elif show.op == "!=":
        yield infer(show, ["L > R"])
        yield infer(show, ["L < R"])
        if show.args[0].op == "mul" and not show.args[1].free:
            first, *rest = show.args[0].args
            others = product(rest)
            yield infer(show, ["R == 0", "L == a*b", "a != 0", "b != 0"], a=first, b=others)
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
            opposite = negation(fact)
            first = Plan("restate", (others,))
            yield Plan("cut", (opposite,), first=first, cost=min(rank, 1))
