"""Apply a rising function to both sides: a logarithm, an exponential or a square."""

from collections.abc import Callable, Iterator

from kronproof.kernel.algebra import Exponent, Poly
from kronproof.kernel.algebra.polynomial import MAX_EXPANDED_POWER
from kronproof.search.moves import cases, infer
from kronproof.search.plan import Plan, in_turn, on_tidy_inequalities
from kronproof.search.scene import Scene, hard_terms
from kronproof.search.solve import coefficients, grouped
from kronproof.search.tactics.factors import simplify
from kronproof.terms import Term, apply


@on_tidy_inequalities
def take_logs(scene: Scene) -> Iterator[Plan]:
    if len(groups := grouped(scene.poly, _is_multiplicative)) == 2:
        yield from _on_both_sides(scene, groups, _logarithms)


def _is_multiplicative(base: Term, power: Exponent) -> bool:
    is_steep = power > MAX_EXPANDED_POWER or power.denominator > 2
    return bool(base.free) and (base.op in ("exp", "pow", "Product") or is_steep)


def _logarithms(scene: Scene, a: Term, b: Term) -> Plan:
    if not scene.holds(b > 0) and not scene.samples.truth(b > 0).holds.all():
        factors = scene.normal.of(b).factored[1]
        base = next((base for base in factors if not scene.holds(apply("!=", base, 0))), None)
        if base and (scene.sign(base) in (">=", "<=") or not scene.seems(b > 0)):
            return cases(base < 0 if scene.seems(base <= 0) else base > 0)
    signs = [Plan("cut", (side > 0,)) for side in (a, b) if not scene.holds(side > 0)]
    facts = ["L - R == a - b", "a > 0", "b > 0", f"log(a) {scene.relation} log(b)"]
    plan = infer(scene.show, facts, ("monotonicity of log", "a", "b"), a=a, b=b)
    return in_turn(*signs, plan, then=simplify)


@on_tidy_inequalities
def exponentiate(scene: Scene) -> Iterator[Plan]:
    """A sum of logarithms with rational weights is the logarithm of a product."""
    shapes = {tuple((base.op, power) for base, power in m) for m in scene.poly.terms if m}
    if shapes == {(("log", 1),)}:
        facts = ["L - R == f", f"exp(f) {scene.relation} 1"]
        yield in_turn(infer(scene.show, facts, f=scene.margin), then=simplify)


def invert(scene: Scene) -> Iterator[Plan]:
    """Two sides are equal if the hypotheses say so of their exponentials or logarithms."""
    if scene.relation == "==" and hard_terms(*(fact for fact in scene.given if fact.op == "==")):
        for op, signs in (("exp", []), ("log", ["L > 0", "R > 0"])):
            facts = [*signs, f"{op}(L) == {op}(R)"]
            yield in_turn(
                infer(scene.show, facts, (f"monotonicity of {op}", "L", "R")), Plan("linear")
            )


@on_tidy_inequalities
def square(scene: Scene) -> Iterator[Plan]:
    """Move one square root to a side of its own, and square it away."""
    poly = scene.poly
    for base in reversed(poly.bases):
        parts = coefficients(poly, base)
        if base.free and {power.denominator for power in parts} == {1, 2}:
            odd = (parts[n] * poly.ring.power(base, n) for n in parts if n.denominator == 2)
            rooted = poly.ring.total(odd)
            yield from _on_both_sides(scene, [rooted, poly - rooted], _squares)
            return


def _squares(scene: Scene, a: Term, b: Term) -> Plan:
    facts = ["L - R == a - b", "a >= 0", f"a^2 {scene.relation} b^2"]
    return in_turn(infer(scene.show, facts, a=a, b=b), then=simplify)


def _on_both_sides(
    scene: Scene, parts: list[Poly], transform: Callable[[Scene, Term, Term], Plan]
) -> Iterator[Plan]:
    """Transform the margin's positive part and its negative part, once their signs are fixed."""
    first, second = (part.term for part in parts)
    if unsure := [factor for part in (first, second) if (factor := scene.unsure_factor(part))]:
        yield cases(min(unsure, key=lambda factor: factor.size) > 0, cost=len(unsure) - 1)
    elif scene.seems(first >= 0) and scene.seems(second <= 0):
        yield transform(scene, first, -second)
    elif scene.seems(second >= 0) and scene.seems(first <= 0):
        yield transform(scene, second, -first)
