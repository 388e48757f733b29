"""Close a goal with room to spare by Arb's enclosures over a subdivision."""

from collections.abc import Iterator

import numpy as np

from kronproof.kernel.enclosure import is_covered, outer_box
from kronproof.search.floats import Table
from kronproof.search.plan import Plan
from kronproof.search.sampling import admissible, variables_of
from kronproof.search.scene import Scene
from kronproof.search.unroll import has_family
from kronproof.terms import number

_MAX_VARIABLES = 3


def _covered(scene: Scene, boxes: int) -> Iterator[Plan]:
    if is_covered(scene.goal, boxes):
        yield Plan("enclosure", (number(boxes),))


def at_once(scene: Scene) -> Iterator[Plan]:
    if scene.is_relation and not has_family(scene.show):
        yield from _covered(scene, 1)


def _is_roomy(scene: Scene) -> bool:
    """Whether the domain is a bounded box in few variables, and the goal is nowhere tight."""
    variables = variables_of(*scene.goal.terms)
    if not scene.is_relation or has_family(scene.show) or not 0 < len(variables) <= _MAX_VARIABLES:
        return False
    box = outer_box(scene.goal)
    if not all(end.is_finite() for side in box.values() for end in side):
        return False
    if all(x.sort == "integer" for x in variables):
        return True
    axes = [np.linspace(*map(float, box[x]), 13) for x in variables]
    axes = [
        np.round(axis) if x.sort == "integer" else axis
        for x, axis in zip(variables, axes, strict=True)
    ]
    grid = Table(
        dict(zip(variables, (a.ravel() for a in np.meshgrid(*axes)), strict=True)), 13 ** len(axes)
    )
    closed = [
        fact
        if fact.op not in "<>"
        else fact.args[0] <= fact.args[1]
        if fact.op == "<"
        else fact.args[0] >= fact.args[1]
        for fact in scene.given
    ]
    return scene.is_inequality and bool(
        grid.of(scene.margin).positive[admissible(grid, closed)].all()
    )


def coarsely(scene: Scene) -> Iterator[Plan]:
    if _is_roomy(scene):
        yield from _covered(scene, 200 if len(scene.variables) == 1 else 60)


def finely(scene: Scene) -> Iterator[Plan]:
    if _is_roomy(scene):
        yield from _covered(scene, 3000)
