"""Replace a hard term by a bound on it, from a hypothesis or from the lemmas."""

from collections.abc import Iterator
from itertools import islice

from kronproof.kernel.lemmas import BOUNDS, LEMMAS
from kronproof.kernel.rules.leaves import Instance
from kronproof.search.matching import about
from kronproof.search.moves import after, infer, lemma, restated
from kronproof.search.plan import Plan, in_turn, on_comparisons, on_inequalities
from kronproof.search.ranges import FLIPPED
from kronproof.search.scene import Scene, hard_terms
from kronproof.search.subtraction import cancelled, replaced, replaced_by_lemma, small_cases
from kronproof.terms import Term, apply, substitute

_MAX_PLANS = 8


@on_comparisons
def from_hypotheses(scene: Scene) -> Iterator[Plan]:
    for fact in reversed(scene.given):
        if fact.op in (*FLIPPED, "==") and hard_terms(fact):
            yield from cancelled(scene, fact)


@on_inequalities
def from_variable_bounds(scene: Scene) -> Iterator[Plan]:
    """Put in a variable's place the long term that a hypothesis bounds it by."""
    for fact in (fact for fact in reversed(scene.given) if fact.op in FLIPPED):
        others = restated(other for other in scene.given if other is not fact)
        for bound in (fact, apply(FLIPPED[fact.op], *fact.args[::-1])):
            if _is_worth_replacing(scene, *bound.args):
                for plan in replaced(scene, bound):
                    yield plan if plan.rule == "cases" else plan._replace(then=others)


def _is_worth_replacing(scene: Scene, x: Term, bound: Term) -> bool:
    if x not in scene.variables or x in bound.free or not (bound.free and bound.args):
        return False
    rest = substitute(scene.margin, {x: bound})
    occurs_once = rest.size - scene.margin.size < 2 * (bound.size - 1)
    is_plain = not any(x in term.free for term in hard_terms(scene.margin))
    return (occurs_once or is_plain) and not scene.normal.vanishes(rest)


@on_inequalities
def from_lemmas(scene: Scene) -> Iterator[Plan]:
    terms = hard_terms(scene.margin)[::-1]
    options = (
        (term, plan)
        for term in terms[:6]
        for instance in _instances(scene, term, terms)
        for plan in _bounded(scene, term, instance)
    )
    for rank, (term, plan) in enumerate(islice(options, _MAX_PLANS)):
        # In one variable, calculus loses nothing where a lemma would.
        has_calculus = len(scene.variables) == 1 and term.sort != "integer"
        yield plan.costing(min(rank // 2, 2) + has_calculus)


def _instances(scene: Scene, term: Term, others: list[Term]) -> Iterator[Instance]:
    """Bounds on the term. Tangents are taken at the other arguments of its function."""
    places = [other.args[0] for other in others if other.op == term.op and other is not term]
    for bound in BOUNDS.get(term.op, ()):
        if scene.relation == ">" or "strict" not in bound.name:
            found = [about(bound, term), *(about(bound, term, a=a) for a in places[:3])]
            yield from filter(None, dict.fromkeys(found))


def _bounded(scene: Scene, term: Term, instance: Instance) -> Iterator[Plan]:
    conditions, fact = LEMMAS[instance[0]].at(*instance[1])
    if term.op != "factorial":
        yield from replaced_by_lemma(scene, term, instance)
    elif failing := [condition for condition in conditions if not scene.seems(condition)]:
        yield from small_cases(scene, failing[0])
    elif apply("log", term) in hard_terms(scene.margin):
        logs = apply(fact.op, *(apply("log", side) for side in fact.args))
        larger, smaller = fact.args if fact.op[0] == ">" else fact.args[::-1]
        facts = ["L == log(a)", "R == log(b)", "b > 0", f"a {fact.op.replace('<', '>')} b"]
        why = infer(logs, facts, ("monotonicity of log", "a", "b"), a=larger, b=smaller)
        step = in_turn(lemma(instance), Plan("cut", (logs,), first=why))
        yield from after(step, replaced(scene, logs))
    else:
        yield from replaced_by_lemma(scene, term, instance)
