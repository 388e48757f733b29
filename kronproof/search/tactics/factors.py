"""Bring the margin to normal form, and settle the sign of each factor apart."""

from collections.abc import Iterator

from kronproof.kernel.algebra import Exponent
from kronproof.kernel.algebra.polynomial import monomial_term
from kronproof.search.plan import Plan, cases, infer, rearranged
from kronproof.search.scene import Scene, hard_terms
from kronproof.search.solve import grouped
from kronproof.search.unroll import has_family
from kronproof.terms import Term, apply, equation, total, variable

_L, _R = variable("L"), variable("R")


def simplify(scene: Scene) -> Iterator[Plan]:
    if not scene.is_inequality or scene.is_tidy:
        return
    # The tactics on sums read the normal form themselves, and need the sums as written.
    cost = 2 * any(
        base.op in ("Sum", "Product") and not has_family(base) for base in scene.poly.bases
    )
    yield from (plan._replace(cost=cost) for plan in _simplified(scene))


def _simplified(scene: Scene) -> Iterator[Plan]:
    scale, powers = scene.poly.factored
    if not scale:
        yield Plan("identity")
    elif list(powers.values()) == [1] and abs(scale) == 1:
        yield rearranged(scene, (scene.normal.of(*powers) * scale).term)
    else:
        yield from _by_signs(scene, scale, powers)


def _by_signs(scene: Scene, scale: Exponent, powers: dict[Term, Exponent]) -> Iterator[Plan]:
    bases = sorted(powers, key=lambda base: base.size)
    names = {base: variable(f"f{position}") for position, base in enumerate(bases)}
    facts = []
    is_negative = scale < 0
    for base in bases:
        times = powers[base]
        must_be_strict = scene.relation == ">" or times < 0
        if times % 2 == 0:
            facts += [apply("!=", names[base], 0)] if must_be_strict else []
            continue
        # The last factor takes the sign that the others leave to it.
        sign = "<" if is_negative else ">"
        if base is not bases[-1] and (sign := scene.sign(base) or "") == "":
            yield cases(base >= 0)
            return
        is_negative ^= sign[0] == "<"
        facts.append(apply(sign[0] if must_be_strict else sign[0] + "=", names[base], 0))
    whole = monomial_term([(names[base], powers[base]) for base in bases], scale)
    values = {name.name: base for base, name in names.items()}
    yield infer(scene.show, [equation(_L - _R, whole), *facts], **values)._replace(
        then=simplify if facts else None
    )


def by_parts(scene: Scene) -> Iterator[Plan]:
    """Split the margin into parts that each seem to have the sign."""
    if not scene.is_inequality:
        return
    partitions = [list(scene.margin.args)] if scene.margin.op == "add" else []
    if scene.is_tidy:
        hard = set(hard_terms(scene.margin))
        partitions.append(
            [group.term for group in grouped(scene.poly, lambda base, _: base in hard)]
        )
    for parts in partitions:
        alone = [part for part in parts if scene.seems(part >= 0)]
        for part in alone[:1] if len(alone) == len(parts) else alone[:4]:
            rest = list(parts)
            rest.remove(part)
            if rest and scene.seems(total(rest) >= 0):
                strict = "a" if scene.seems(part > 0) and scene.holds(part > 0) else "b"
                signs = [f"{name} {scene.relation if name == strict else '>='} 0" for name in "ab"]
                cost = int(len(alone) < len(parts))
                yield infer(scene.show, ["L - R == a + b", *signs], a=part, b=total(rest))._replace(
                    cost=cost
                )
