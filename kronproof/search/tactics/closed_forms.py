"""Guess a closed form or an integral bound for a sum. Induction must confirm the guess."""

from collections.abc import Iterator
from contextlib import suppress
from fractions import Fraction
from functools import lru_cache
from itertools import islice, product

from kronproof.kernel.algebra import normalizer
from kronproof.kernel.derivative import derivative
from kronproof.search.plan import Plan, cases
from kronproof.search.scene import Scene
from kronproof.search.tactics.bounds import after, eliminations
from kronproof.search.tactics.hypotheses import restated
from kronproof.search.tactics.induction import induct
from kronproof.search.unroll import has_family
from kronproof.terms import (
    ONE,
    ClaimError,
    Term,
    apply,
    equation,
    substitute,
    subterms,
    variable,
)

_HEADS = (1, 0, 2, 4, 9)  # how many terms are summed exactly before the integral takes over
_SHIFTS = (Fraction(0), Fraction(1, 2), Fraction(1))


def _sums(scene: Scene) -> list[Term]:
    """The sums and products of the normal form whose terms do not depend on their limits."""
    if not scene.is_inequality:
        return []
    return [
        base
        for base in reversed(scene.poly.bases)
        if base.op in ("Sum", "Product")
        and not has_family(base)
        and base.args[0].free.isdisjoint(base.args[2].free | base.args[3].free)
    ]


def _using(scene: Scene, fact: Term) -> Iterator[Plan]:
    if scene.seems(fact):
        plain = restated(given for given in scene.given if given.free <= fact.free)
        first = plain._replace(then=induct) if plain.parameters != (scene.given,) else induct
        yield from after(Plan("cut", (fact,), first=first), eliminations(scene, fact))


def geometric(scene: Scene) -> Iterator[Plan]:
    for term in _sums(scene):
        lower, upper = term.args[2:]
        inner, renamed = scene.normal.inside(term)
        body, k = renamed.args[:2]
        ratio = inner.tidy(substitute(body, {k: k + 1}) / body)
        if body.op == "pow" and body.args[1] is k:
            ratio = body.args[0]
        if term.op == "Sum" and k not in ratio.free:
            first, beyond = (substitute(body, {k: end}) for end in (lower, upper + 1))
            if not scene.holds(apply("!=", ratio, 1)):
                yield cases(equation(ratio, 1), cost=1)
            else:
                yield from _using(scene, equation(term, (beyond - first) / (ratio - 1)))


def suggested(scene: Scene) -> Iterator[Plan]:
    """A closed form from SymPy."""
    for term in _sums(scene):
        if (
            term.op == "Sum"
            and (antidifference := _from_sympy("gosper", *term.args[:2])) is not None
        ):
            k, lower, upper = term.args[1:]
            ends = [substitute(antidifference, {k: end}) for end in (upper + 1, lower)]
            yield from _using(scene, equation(term, ends[0] - ends[1]))


def by_integral(scene: Scene) -> Iterator[Plan]:
    """Bound a sum by an integral. It is a stronger hypothesis, for which induction goes through."""
    for term in _sums(scene):
        if term.op == "Sum" and (area := _antiderivative(scene, term)) is not None:
            plans = islice(_integral_bounds(scene, term, area), 3)
            yield from (plan._replace(cost=rank) for rank, plan in enumerate(plans))


def _integral_bounds(scene: Scene, term: Term, area: Term) -> Iterator[Plan]:
    body, k, lower, upper = term.args
    for head in _HEADS[:2] if lower.free else _HEADS:
        last = lower + (head - 1)
        beyond = scene if scene.holds(upper >= last) else Scene(scene.goal.assuming(upper >= last))
        for shift, op in product(_SHIFTS, ("<=", ">=")):
            ends = [substitute(area, {k: end + shift}) for end in (upper, last)]
            bound = beyond.normal.tidy(apply("Sum", body, k, lower, last) + ends[0] - ends[1])
            fact = apply(op, term, bound)
            if (
                beyond.samples.truth(fact).allows.any()
                and beyond.seems(fact)
                and _is_inductive(beyond, fact)
            ):
                for plan in _using(beyond, fact):
                    if plan.rule != "cases":
                        yield plan if beyond is scene else cases(upper >= last)


def _is_inductive(scene: Scene, fact: Term) -> bool:
    return any(plan.cost == 0 for plan in islice(induct(Scene(scene.goal.showing(fact))), 2))


def _antiderivative(scene: Scene, term: Term) -> Term | None:
    """In the index, of the body of a sum in normal form."""
    body, k = term.args[:2]
    x = variable(k.name)
    f = substitute(body, {k: x})
    normal = normalizer(scene.goal.assuming(x >= term.args[2]).given)
    slope = derivative(f, x)
    # A power of something linear, or an exponential, is a multiple of its own derivative.
    for line in (t for t in (x, *subterms(f), ONE) if t.op in ("variable", "add", "number")):
        if (
            x not in (rate := normal.tidy(slope * line / f + derivative(line, x))).free
            and not derivative(line, x).free
        ):
            area = (
                f
                * line
                * (apply("log", line) / derivative(line, x) if normal.vanishes(rate) else 1 / rate)
            )
            return substitute(normal.tidy(area), {x: k})
    return _from_sympy("integral", body, k)


@lru_cache(maxsize=256)
def _from_sympy(method: str, body: Term, k: Term) -> Term | None:
    """SymPy's antidifference or antiderivative of the body. It is only a suggestion."""
    import sympy
    from sympy.concrete.gosper import gosper_term
    from sympy.integrals.manualintegrate import manualintegrate

    from kronproof.terms.from_sympy import Converter
    from kronproof.terms.to_sympy import to_sympy

    with suppress(ClaimError, sympy.PolynomialError, NotImplementedError):
        expression, index = to_sympy(body), to_sympy(k)
        if method == "integral":
            x = variable(k.name)
            real = sympy.Symbol(k.name, real=True)
            return substitute(
                Converter().term(manualintegrate(expression.subs(index, real), real)), {x: k}
            )
        if (ratio := gosper_term(expression, index)) is not None:
            return Converter().term(sympy.factor(ratio * expression))
    return None
