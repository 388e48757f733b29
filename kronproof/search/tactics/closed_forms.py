"""Guess a closed form or an integral bound for a sum. Induction must confirm the guess."""

from collections.abc import Iterator
from contextlib import suppress
from fractions import Fraction
from functools import lru_cache

from kronproof.search.plan import Plan, cases
from kronproof.search.scene import Scene
from kronproof.search.solve import coefficients
from kronproof.search.tactics.bounds import after, eliminations
from kronproof.search.tactics.hypotheses import restated
from kronproof.search.unroll import has_family
from kronproof.terms import ONE, ClaimError, Term, apply, equation, substitute, total, variable

_HEADS = (0, 1, 3, 8)  # how many more terms are summed exactly before the integral takes over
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
        yield from after(Plan("cut", (fact,), first=plain), eliminations(scene, fact))


def geometric(scene: Scene) -> Iterator[Plan]:
    for term in _sums(scene):
        body, k, lower, upper = term.args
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
        body, k, lower, upper = term.args
        if term.op != "Sum" or (area := _antiderivative(scene, term)) is None:
            continue
        found = 0
        for head in _HEADS if not lower.free else _HEADS[:1]:
            last = lower + head
            for shift in _SHIFTS:
                tail = substitute(area, {k: upper + shift}) - substitute(area, {k: last + shift})
                bound = scene.normal.tidy(apply("Sum", body, k, lower, last) + tail)
                for op in ("<=", ">="):
                    if not scene.holds(upper >= last):
                        plans = (
                            p
                            for p in eliminations(
                                Scene(scene.goal.assuming(upper >= last)), apply(op, term, bound)
                            )
                            if p.rule != "cases"
                        )
                        if Scene(scene.goal.assuming(upper >= last)).seems(
                            apply(op, term, bound)
                        ) and next(plans, None):
                            yield cases(upper >= last)
                            return
                        continue
                    for plan in _using(scene, apply(op, term, bound)):
                        if plan.rule != "cases" or head == _HEADS[-1]:
                            yield plan._replace(cost=min(found, 2))
                            found += 1
            if found:
                break


def _antiderivative(scene: Scene, term: Term) -> Term | None:
    """In the index, of the body of a sum in normal form."""
    body, k = term.args[:2]
    inner, renamed = scene.normal.inside(term)
    [(monomial, _)] = inner.of(renamed.args[0]).items
    if len(monomial) == 1 and renamed.args[1] is k:
        [(base, power)] = monomial
        parts = coefficients(inner.of(base), k)
        if base.op == "log" and base.args[0] is k and power == 1:
            return k * base - k
        if (
            set(parts) <= {0, 1}
            and 1 in parts
            and k not in total(p.term for p in parts.values()).free
        ):
            area = apply("log", base) if power == -1 else base ** (power + 1) * (ONE / (power + 1))
            return area / parts[1].term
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
