"""How a fact about a hard term takes that term out of a goal. The tactics on bounds share it."""

from collections.abc import Iterator
from contextlib import suppress

from kronproof.kernel import Rejected
from kronproof.kernel.algebra import Poly
from kronproof.kernel.algebra.polynomial import monomial_term
from kronproof.kernel.derivative import derivative
from kronproof.kernel.lemmas import LEMMAS
from kronproof.kernel.rules.leaves import Instance, oriented
from kronproof.search.moves import after, cases, infer, lemma, restated
from kronproof.search.plan import Plan, in_turn
from kronproof.search.scene import Scene, binders, hard_terms
from kronproof.search.solve import coefficients
from kronproof.terms import Term, apply, fresh, substitute


def cancelled(scene: Scene, fact: Term) -> Iterator[Plan]:
    """Subtract the multiple of a fact that cancels a hard term of the goal's normal form."""
    ours, theirs = scene.poly, scene.normal.of(oriented(fact)[1])
    wanted = binders(theirs.term) or hard_terms(theirs.term)
    shared = [base for base in reversed(theirs.bases) if base in wanted and base in ours.bases]
    rests: dict[Term, Term] = {}
    for base in shared[:3]:
        our_parts, their_parts = coefficients(ours, base), coefficients(theirs, base)
        power = max(their_parts, key=lambda power: abs(float(power)))
        if power in our_parts:
            weight = _quotient(scene, our_parts[power], their_parts[power])
            unit = ours.ring.power(base, power)
            their_rest = (theirs - their_parts[power] * unit) * scene.normal.of(weight)
            rests.setdefault((ours - our_parts[power] * unit - their_rest).term, weight)
    for rest, weight in rests.items():
        yield from _subtract(scene, fact, weight, rest)


def replaced(scene: Scene, fact: Term) -> Iterator[Plan]:
    """Put the right side of a fact in the place of its left, where the goal is written with it."""
    term, bound = fact.args
    rest = substitute(scene.margin, {term: bound})
    z = fresh("z", "real", *scene.goal.terms)
    with suppress(Rejected):
        weight = derivative(substitute(scene.margin, {term: z}), z)
        if z not in weight.free:
            yield from _subtract(scene, fact, -weight if fact.op[0] == "<" else weight, rest)
            return
    if scene.is_inequality and scene.seems(scene.margin >= rest):
        if scene.seems(remaining := apply(scene.relation, rest, 0)):
            facts = ["L - R == f", "f >= g", f"g {scene.relation} 0"]
            yield in_turn(infer(scene.show, facts, f=scene.margin, g=rest), restated(scene.given))
        else:
            yield from small_cases(scene, remaining)


def cancelled_by_lemma(scene: Scene, instance: Instance) -> Iterator[Plan]:
    conditions, fact = LEMMAS[instance[0]].at(*instance[1])
    if all(map(scene.seems, conditions)):
        yield from after(lemma(instance), cancelled(scene, fact))


def replaced_by_lemma(scene: Scene, term: Term, instance: Instance) -> Iterator[Plan]:
    """Replace a term by the right side of a lemma, whose left side is that term."""
    conditions, fact = LEMMAS[instance[0]].at(*instance[1])
    if all(map(scene.seems, conditions)):
        yield from after(lemma(instance), replaced(scene, apply(fact.op, term, fact.args[1])))


def small_cases(scene: Scene, condition: Term) -> Iterator[Plan]:
    """Set apart the first values of an integer, if the condition fails only there."""
    for n in scene.variables:
        if n.sort == "integer" and (last := scene.last_failure(condition, n)) is not None:
            yield cases(n <= last)
            return


def _subtract(scene: Scene, fact: Term, weight: Term, rest: Term) -> Iterator[Plan]:
    """Reduce the goal to `rest`, its margin less `weight` times the margin of the fact.

    The fact must be a hypothesis when the plan runs. What remains is proved without it.
    """
    relation, margin = oriented(fact)
    signs, needed = [] if relation == "==" else ["c >= 0"], scene.relation
    if relation == needed == ">" and scene.seems(weight > 0):
        signs, needed = ["c > 0"], ">="
    if signs and (scene.relation == "==" or not scene.seems(weight >= 0)):
        return
    if scene.seems(remaining := apply(needed, rest, 0)):
        facts = ["L - R == g + c*h", f"h {relation} 0", *signs, f"g {needed} 0"]
        others = restated(other for other in scene.given if other is not fact)
        yield in_turn(infer(scene.show, facts, c=weight, h=margin, g=rest), others)
    else:
        yield from small_cases(scene, remaining)


def _quotient(scene: Scene, top: Poly, bottom: Poly) -> Term:
    """With common factors cancelled, so that it needs none of them to be nonzero."""
    (a, above), (b, below) = top.factored, bottom.factored
    powers = {base: above.get(base, 0) - below.get(base, 0) for base in (*above, *below)}
    return scene.normal.tidy(monomial_term(((base, n) for base, n in powers.items() if n), a / b))
