"""Replace a hard term by a bound on it, from a hypothesis or from the lemmas."""

from collections.abc import Iterator
from contextlib import suppress

from kronproof.kernel import Rejected
from kronproof.kernel.algebra import Poly
from kronproof.kernel.algebra.polynomial import monomial_term
from kronproof.kernel.derivative import derivative
from kronproof.kernel.lemmas import BOUNDS, LEMMAS
from kronproof.kernel.rules.leaves import Instance, oriented
from kronproof.search.plan import Plan, cases, in_turn, infer
from kronproof.search.ranges import FLIPPED
from kronproof.search.scene import Scene, binders, hard_terms
from kronproof.search.solve import coefficients
from kronproof.search.tactics.arithmetic import matched
from kronproof.search.tactics.hypotheses import restated
from kronproof.terms import RELATIONS, Term, apply, fresh, substitute

_MAX_PLANS = 8


def subtract(scene: Scene, fact: Term, weight: Term, rest: Term) -> Iterator[Plan]:
    """Reduce the goal to `rest`, the margin less `weight` times the margin of a fact.

    The fact must be a hypothesis when the plan runs. What remains is proved without it.
    """
    relation, margin = oriented(fact)
    signs = {"==": [], ">": ["c >= 0"], ">=": ["c >= 0"]}[relation]
    needed = scene.relation
    if relation == needed == ">" and scene.seems(weight > 0):
        signs, needed = ["c > 0"], ">="
    if signs and (scene.relation == "==" or not scene.seems(weight >= 0)):
        return
    if scene.seems(remaining := apply(needed, rest, 0)):
        facts = ["L - R == g + c*h", f"h {relation} 0", *signs, f"g {needed} 0"]
        others = restated(other for other in scene.given if other is not fact)
        yield infer(scene.show, facts, c=weight, h=margin, g=rest)._replace(then=others)
    else:
        yield from small_cases(scene, remaining)


def small_cases(scene: Scene, condition: Term) -> Iterator[Plan]:
    """Set apart the first values of an integer, if the condition fails only there."""
    for n in scene.variables:
        if n.sort == "integer" and (last := scene.last_failure(condition, n)) is not None:
            yield cases(n <= last)
            return


def eliminations(scene: Scene, fact: Term) -> Iterator[Plan]:
    """Subtract the multiple of a fact that cancels a hard term which it shares with the goal."""
    poly, other = scene.poly, scene.normal.of(oriented(fact)[1])
    hard = set(hard_terms(other.term))
    shared = [base for base in reversed(other.bases) if base in hard and base in poly.bases]
    seen = set()
    sums = binders(other.term)
    for base in [base for base in shared if base in sums or not sums][:3]:
        ours, theirs = coefficients(poly, base), coefficients(other, base)
        power = max(theirs, key=abs)
        if power in ours:
            weight = _quotient(scene, ours[power], theirs[power])
            unit = poly.ring.power(base, power)
            rest = (poly - ours[power] * unit) - scene.normal.of(weight) * (
                other - theirs[power] * unit
            )
            if rest.term not in seen:
                seen.add(rest.term)
                yield from subtract(scene, fact, weight, rest.term)


def _quotient(scene: Scene, top: Poly, bottom: Poly) -> Term:
    """With common factors cancelled, so that it needs none of them to be nonzero."""
    (a, above), (b, below) = top.factored, bottom.factored
    powers = {base: above.get(base, 0) - below.get(base, 0) for base in (*above, *below)}
    return scene.normal.tidy(monomial_term(((base, n) for base, n in powers.items() if n), a / b))


def after(step: Plan, plans: Iterator[Plan]) -> Iterator[Plan]:
    """The plans, each after the step that supplies its fact. A split needs no fact."""
    return (plan if plan.rule == "cases" else in_turn(step, plan) for plan in plans)


def from_hypotheses(scene: Scene) -> Iterator[Plan]:
    if scene.is_inequality or scene.relation == "==":
        for fact in reversed(scene.given):
            if fact.op in RELATIONS and fact.op != "!=" and hard_terms(fact):
                yield from eliminations(scene, fact)


def from_variable_bounds(scene: Scene) -> Iterator[Plan]:
    """Put in a variable's place the long term that a hypothesis bounds it by."""
    if not scene.is_inequality:
        return
    for fact in reversed(scene.given):
        if fact.op in ("<", "<=", ">", ">="):
            for x, bound, op in ((*fact.args, fact.op), (*fact.args[::-1], FLIPPED[fact.op])):
                if x in scene.variables and x not in bound.free and bound.free and bound.args:
                    others = restated(other for other in scene.given if other is not fact)
                    rest = substitute(scene.margin, {x: bound})
                    is_single = (rest.size - scene.margin.size) < 2 * (bound.size - 1)
                    is_linear = not any(x in term.free for term in hard_terms(scene.margin))
                    is_progress = (is_single or is_linear) and not scene.normal.vanishes(rest)
                    for plan in replaced(scene, apply(op, x, bound)) if is_progress else ():
                        yield plan if plan.rule == "cases" else plan._replace(then=others)


def from_lemmas(scene: Scene) -> Iterator[Plan]:
    terms = hard_terms(scene.margin)[::-1] if scene.is_inequality else []
    rank = 0
    for term in terms[:6]:
        for instance in _instances(term, terms):
            for plan in _bounded(scene, term, instance):
                is_discrete = term.op in ("factorial", "floor", "ceiling")
                yield plan._replace(
                    cost=min(rank // 2, 2) + (len(scene.variables) == 1 and not is_discrete)
                )
                if (rank := rank + 1) == _MAX_PLANS:
                    return


def _instances(term: Term, others: list[Term]) -> Iterator[Instance]:
    places = [other.args[0] for other in others if other.op == term.op and other is not term]
    for lemma in BOUNDS.get(term.op, ()):
        pattern = (lemma.statement.show.args[0], term)
        has_tangent = any(parameter.name == "a" for parameter in lemma.parameters)
        found = (
            [matched(lemma, pattern, a=a) for a in places[:3]]
            if has_tangent
            else [matched(lemma, pattern)]
        )
        yield from filter(None, found)


def _bounded(scene: Scene, term: Term, instance: Instance) -> Iterator[Plan]:
    conditions, fact = LEMMAS[instance[0]].at(*instance[1])
    if scene.relation == ">=" and "strict" in instance[0]:
        return
    if failing := [condition for condition in conditions if not scene.seems(condition)]:
        yield from small_cases(scene, failing[0]) if term.op == "factorial" else ()
    elif apply("log", term) in hard_terms(scene.margin) and term.op == "factorial":
        logs = apply(fact.op, *(apply("log", side) for side in fact.args))
        larger, smaller = fact.args[:: 1 if fact.op[0] == ">" else -1]
        facts = ["L == log(a)", "R == log(b)", "b > 0", f"a {fact.op.replace('<', '>')} b"]
        why = infer(logs, facts, [("monotonicity of log", "a", "b")], a=larger, b=smaller)
        step = in_turn(Plan("lemma", (instance,)), Plan("cut", (logs,), first=why))
        yield from after(step, replaced(scene, logs))
    else:
        yield from after(Plan("lemma", (instance,)), replaced(scene, fact))


def replaced(scene: Scene, fact: Term) -> Iterator[Plan]:
    """Put the right side of a fact in the place of its left, where the goal is written with it."""
    term, bound = fact.args
    rest = substitute(scene.margin, {term: bound})
    z = fresh("z", "real", *scene.goal.terms)
    with suppress(Rejected):
        weight = derivative(substitute(scene.margin, {term: z}), z)
        if z not in weight.free:
            yield from subtract(scene, fact, -weight if fact.op[0] == "<" else weight, rest)
            return
    if scene.is_inequality and scene.seems(scene.margin >= rest):
        if scene.seems(remaining := apply(scene.relation, rest, 0)):
            facts = ["L - R == f", "f >= g", f"g {scene.relation} 0"]
            yield infer(scene.show, facts, f=scene.margin, g=rest)._replace(
                then=restated(scene.given)
            )
        else:
            yield from small_cases(scene, remaining)
