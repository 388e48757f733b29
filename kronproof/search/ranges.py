"""The bounds that hypotheses put on one variable."""

from functools import lru_cache
from typing import NamedTuple

from kronproof.kernel.arithmetic import facts_of
from kronproof.search.scene import Scene
from kronproof.search.solve import crossings
from kronproof.terms import ONE, Term, apply

FLIPPED = {"<": ">", "<=": ">=", ">": "<", ">=": "<="}


class Range(NamedTuple):
    """Conditions `a < x` or `a <= x`, and `x < b` or `x <= b`, none implied by another."""

    lower: list[Term]
    upper: list[Term]
    is_exact: bool  # whether the hypotheses say nothing more of x

    def consequences(self) -> list[Term]:
        """What the bounds say of the other variables."""
        pairs = ((low, high) for low in self.lower for high in self.upper)
        facts = [
            apply("<=" if low.op == high.op == "<=" else "<", low.args[0], high.args[1])
            for low, high in pairs
        ]
        return [fact for fact in facts if fact.free]


@lru_cache(maxsize=2048)
def range_of(scene: Scene, x: Term) -> Range:
    found = [_bounds(scene, fact, x) for fact in scene.given if x in fact.free]
    bounds = list(dict.fromkeys(bound for group in found for bound in group))
    others = scene.goal.without(x).given
    for bound in bounds[::-1]:
        rivals = [b for b in bounds if b is not bound and (b.args[0] is x) == (bound.args[0] is x)]
        if rivals and facts_of((*others, *(b for b in bounds if b is not bound))).holds(bound):
            bounds.remove(bound)
    lower = [bound for bound in bounds if bound.args[1] is x]
    return Range(lower, [bound for bound in bounds if bound.args[0] is x], all(found))


def _bounds(scene: Scene, fact: Term, x: Term) -> list[Term]:
    if fact.op not in FLIPPED:
        return []
    bounds = []
    for edge in crossings(fact, x):
        if edge in fact.args and x in fact.args:
            relations = [fact.op if fact.args[0] is x else FLIPPED[fact.op]]
        else:
            edge = scene.normal.tidy(edge)
            relations = [op for op in FLIPPED if ("=" in op) == ("=" in fact.op)]
            conditions = {op: apply(op, x, edge) for op in relations}
            relations = [op for op in relations if scene.holds(conditions[op])] or [
                op
                for op in relations
                if scene.samples.truth(conditions[op]).allows.sum() > 0.9 * scene.samples.rows
                and scene.seems(conditions[op])
            ]
        bounds += [_bound(scene, x, op, edge) for op in relations[:1]]
    return bounds


def _bound(scene: Scene, x: Term, op: str, edge: Term) -> Term:
    is_lower = op[0] == ">"
    if x.sort == "integer" and (edge.sort == "integer" or not edge.free):
        if "=" in op:
            whole = (
                edge if edge.sort == "integer" else apply("ceiling" if is_lower else "floor", edge)
            )
        else:
            whole = (
                edge if edge.sort == "integer" else apply("floor" if is_lower else "ceiling", edge)
            )
            whole += ONE if is_lower else -ONE
        edge, op = whole if whole is edge else scene.normal.tidy(whole), op[0] + "="
    return apply(FLIPPED[op], edge, x) if is_lower else apply(op, x, edge)
