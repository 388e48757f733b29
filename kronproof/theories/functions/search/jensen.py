"""Jensen's inequality, for a function at a weighted mean of any number of points."""

from collections.abc import Iterator
from contextlib import suppress

from kronproof.kernel import Goal, Rejected
from kronproof.logic import (
    INTEGER,
    ONE,
    Term,
    apply,
    body_at,
    fresh,
    lambda_of,
    product,
    substitute,
    subterms,
)
from kronproof.logic.claim import takes_arguments
from kronproof.search.moves import lemma
from kronproof.search.plan import Plan, on_inequalities
from kronproof.search.state import GoalState, is_plausible
from kronproof.theories.functions.search.classes import Function, instance
from kronproof.theories.functions.search.script import Script, keeping

_SUMS = ("Sum", "MatrixSum")


@on_inequalities
def at_a_mean(state: GoalState) -> Iterator[Plan]:
    """Bound the value at a mean by the mean of the values."""
    for function in Function.all_in(state.given):
        kind = "convex" if function.is_known("convex") else "concave"
        for point in function.points([state.show]) if function.is_known(kind) else ():
            defining = [x for x in state.given if x.op in ("same", "==") and x.args[0] is point]
            factors, whole = _factored(defining[0].args[1] if defining else point)
            if whole.op in _SUMS:
                with suppress(Rejected):
                    yield _plan(state, function, kind, point, factors, whole, defining)


def _factored(term: Term) -> tuple[list[Term], Term]:
    """The numbers in front of a point or a sum of points, and that."""
    if term.op == "div":
        factors, core = _factored(term.args[0])
        return [*factors, 1 / term.args[1]], core
    if term.op in ("scale", "mul"):
        last = max(reversed(term.args), key=lambda x: x.is_matrix or x.op in _SUMS)
        factors, core = _factored(last)
        return [*factors, *(x for x in term.args if x is not last)], core
    return [], term


def _plan(
    state: GoalState,
    function: Function,
    kind: str,
    point: Term,
    factors: list[Term],
    whole: Term,
    defining: list[Term],
) -> Plan:
    k, (lower, upper) = fresh("k", INTEGER, *state.goal.terms), whole.args[2:]
    inside, member = _factored(body := body_at(whole, k))
    sums = (x for x in subterms(state.show) if x.op == "Sum")
    for other in function.points(body_at(x, k) for x in sums):
        if body.op == "mul" and other in body.args:
            inside, member = [x for x in body.args if x is not other], other
    weight, scale = product(inside), product(factors)
    a, z = lambda_of([k], weight), lambda_of([k], member)
    found = instance(
        f"the finite form of Jensen's inequality, {kind}",
        function.term, a=a, z=z, u=point, lo=lower, hi=upper,
    )  # fmt: skip
    (_, *signs, is_the_mean), conclusion = found.statement
    mass = apply("Sum", weight, k, lower, upper)
    script = Script(state.goal)
    scalars = [x for x in state.given if _is_on_weights(x, scale * mass)]
    if not is_plausible(Goal.of(scalars, apply("==", scale * mass, ONE))):
        raise Rejected("the weights do not add up to 1")
    script.know(is_whole := apply("==", scale * mass, ONE), keeping(scalars))
    script.know(scale > 0, keeping(scalars))
    for sign in signs:
        script.know(sign, keeping(scalars))
    if scale is ONE:
        proof = Plan("replace", (((is_the_mean.args[0].args[0], ONE),),))
        script.know(
            is_the_mean,
            keeping([*scalars, is_whole, *defining], None if point.is_number else proof),
        )
    else:
        script.know(is_the_mean, keeping([*scalars, is_whole, *defining]))
    script.do(lemma(found))
    value, values = body_at(function.term, point), conclusion.args[1]
    bound = apply(conclusion.op, value, scale * values)
    script.know(bound, keeping([*scalars, is_whole, scale > 0, conclusion], _as_a_product))
    averaged = substitute(state.show, {value: scale * values})
    rest = keeping(x for x in state.given if x not in defining)
    last = keeping([*scalars, bound, averaged], _as_a_product)
    return script.plan(Plan("cut", (averaged,), first=rest, then=last))


def _is_on_weights(fact: Term, weights: Term) -> bool:
    """Whether it speaks of no function but those that the weights are made of."""
    functions = filter(takes_arguments, fact.free - weights.free)
    return not (fact.has_matrices or fact.contains("Lambda") or any(functions))


def _as_a_product(state: GoalState) -> Iterator[Plan]:
    yield Plan("arithmetic", final=True)
    yield Plan("linear", final=True)
