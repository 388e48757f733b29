"""Apply a rising function to both sides: a logarithm, an exponential or a square."""

from collections.abc import Iterator

from kronproof.kernel.algebra import Exponent
from kronproof.kernel.algebra.polynomial import MAX_EXPANDED_POWER
from kronproof.search.plan import Plan, cases, in_turn, infer
from kronproof.search.scene import Scene
from kronproof.search.solve import coefficients, grouped
from kronproof.search.tactics.factors import simplify
from kronproof.terms import Term, apply


def _is_multiplicative(base: Term, power: Exponent) -> bool:
    is_steep = power > MAX_EXPANDED_POWER or power.denominator > 2
    return bool(base.free) and (base.op in ("exp", "pow", "Product") or is_steep)


def _sides(scene: Scene, first: Term, second: Term) -> Iterator[Plan | tuple[Term, Term]]:
    """The margin's two parts as a larger and a smaller side, or the split that must come first."""
    unsure = [factor for part in (first, second) if (factor := scene.unsure_factor(part))]
    if unsure:
        yield cases(min(unsure, key=lambda factor: factor.size) > 0, cost=len(unsure) - 1)
    for larger, other in ((first, second), (second, first)) if not unsure else ():
        if scene.seems(larger >= 0) and scene.seems(other <= 0):
            yield larger, -other
            return


def take_logs(scene: Scene) -> Iterator[Plan]:
    groups = grouped(scene.poly, _is_multiplicative) if scene.is_tidy else []
    for found in _sides(scene, groups[0].term, groups[1].term) if len(groups) == 2 else ():
        if isinstance(found, Plan):
            yield found
            continue
        a, b = found
        if not scene.holds(b > 0) and not scene.samples.truth(b > 0).holds.all():
            vanishing = [
                base
                for base in scene.normal.of(b).factored[1]
                if not scene.holds(apply("!=", base, 0))
            ]
            for base in vanishing[:1]:
                if scene.sign(base) in (">=", "<=") or not scene.seems(b > 0):
                    yield cases(apply("<" if scene.seems(base <= 0) else ">", base, 0))
                    return
        facts = ["L - R == a - b", "a > 0", "b > 0", f"log(a) {scene.relation} log(b)"]
        plan = infer(scene.show, facts, [("monotonicity of log", "a", "b")], a=a, b=b)
        known = [Plan("cut", (side > 0,)) for side in (a, b) if not scene.holds(side > 0)]
        yield in_turn(*known, plan, then=simplify)


def exponentiate(scene: Scene) -> Iterator[Plan]:
    """A sum of logarithms with rational weights is the logarithm of a product."""
    monomials = [monomial for monomial, _ in scene.poly.items if monomial] if scene.is_tidy else []
    if monomials and all(len(m) == 1 and m[0][0].op == "log" and m[0][1] == 1 for m in monomials):
        facts = ["L - R == f", f"exp(f) {scene.relation} 1"]
        yield infer(scene.show, facts, f=scene.margin)._replace(then=simplify)


def square(scene: Scene) -> Iterator[Plan]:
    """Move one square root to a side of its own, and square it away."""
    for base in reversed(scene.poly.bases) if scene.is_tidy else ():
        parts = coefficients(scene.poly, base)
        if base.free and {power.denominator for power in parts} == {1, 2}:
            rooted, plain = (
                scene.normal.ring.total(
                    part * scene.normal.ring.power(base, power)
                    for power, part in parts.items()
                    if power.denominator == kind
                ).term
                for kind in (2, 1)
            )
            for found in _sides(scene, rooted, plain):
                if isinstance(found, Plan):
                    yield found
                else:
                    facts = ["L - R == a - b", "a >= 0", f"a^2 {scene.relation} b^2"]
                    yield infer(scene.show, facts, a=found[0], b=found[1])._replace(then=simplify)
            return
