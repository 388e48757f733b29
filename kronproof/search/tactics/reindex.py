"""Rewrite a sum or product over another range: shift it, reverse it, split it or telescope it."""

from collections.abc import Iterator

from kronproof.kernel.lemmas import LEMMAS
from kronproof.search.plan import Plan, cases
from kronproof.search.scene import Scene, binders
from kronproof.search.tactics.bounds import after, eliminations
from kronproof.search.tactics.termwise import function_of, using_lemma
from kronproof.terms import ZERO, Term, apply, substitute, subterms, total

_SPLITTING = {"Sum": "splitting a sum", "Product": "splitting a product"}


def _terms(scene: Scene) -> list[Term]:
    return binders(scene.margin) if scene.is_inequality or scene.relation == "==" else []


def shift(scene: Scene) -> Iterator[Plan]:
    """Move the limits' variables out of the terms, so that induction only adds terms."""
    for term in _terms(scene):
        body, k, lower, upper = term.args
        moving = lower.free | upper.free
        inner, renamed = scene.normal.inside(term)
        index = renamed.args[1]
        if term.op != "Sum" or moving.isdisjoint(inner.tidy(renamed.args[0]).free):
            continue
        if moving.isdisjoint(inner.tidy(substitute(body, {k: lower + upper - index})).free):
            yield from using_lemma(
                scene, term, ("reversing a sum", (function_of(term), lower, upper))
            )
        for part in subterms(body):
            if part.op == "add" and k in part.args and part.sort == "integer":
                offset = -total(other for other in part.args if other is not k)
                if k not in offset.free and moving.isdisjoint(
                    inner.tidy(substitute(body, {k: index + offset})).free
                ):
                    instance = ("shifting a sum", (function_of(term), offset, lower, upper))
                    yield from using_lemma(scene, term, instance)


def _split_at(scene: Scene, term: Term, last: Term) -> Iterator[Plan]:
    instance = (_SPLITTING[term.op], (function_of(term), last, *term.args[2:]))
    return using_lemma(scene, term, instance)


def split(scene: Scene) -> Iterator[Plan]:
    """Cut a range where another one of the goal starts or ends."""
    terms = _terms(scene)
    for term in terms:
        lower, upper = term.args[2:]
        for other in (other for other in terms if other.op == term.op):
            for last in (other.args[3], scene.normal.tidy(other.args[2] - 1)):
                is_apart = all(
                    scene.normal.of(last - end).constant is None for end in (lower, upper)
                )
                if is_apart and scene.holds(lower - 1 <= last) and scene.holds(last <= upper):
                    yield from _split_at(scene, term, last)
                    return


def complete(scene: Scene) -> Iterator[Plan]:
    """Extend a sum over a row of binomials that stops just short of one end."""
    for term in _terms(scene):
        body, k, lower, upper = term.args
        tops = [t.args[0] for t in subterms(body) if t.op == "binomial" and t.args[1] is k]
        for top in tops if term.op == "Sum" else ():
            if scene.normal.of(top - upper).constant in (1, 2):
                values = (upper, lower, top)
            elif scene.normal.of(lower).constant in (1, 2):
                values = (scene.normal.tidy(lower - 1), ZERO, upper)
            else:
                continue
            instance = (_SPLITTING["Sum"], (function_of(term), *values))
            conditions, fact = LEMMAS[instance[0]].at(*instance[1])
            if all(map(scene.seems, conditions)):
                yield from after(Plan("lemma", (instance,)), eliminations(scene, fact))
                return


def zero_powers(scene: Scene) -> Iterator[Plan]:
    """Take out of a sum the one term in which a power of 0 is not 0."""
    for term in _terms(scene):
        _, k, lower, upper = term.args
        powers = (t for t in subterms(term.args[0]) if t.op == "pow" and k in t.args[1].free)
        for base, exponent in (power.args for power in powers):
            for end, last in ((lower, lower), (upper, upper - 1)):
                is_there = scene.normal.vanishes(base) and scene.normal.vanishes(
                    substitute(exponent, {k: end})
                )
                if is_there and scene.normal.of(upper - lower).constant is None:
                    yield from _split_at(scene, term, scene.normal.tidy(last))
                    return


def first_terms(scene: Scene) -> Iterator[Plan]:
    """Take the first factor out of a product, which leaves less to bound."""
    for term in _terms(scene):
        lower, upper = term.args[2:]
        if term.op == "Product" and not lower.free and scene.is_inequality:
            if scene.holds(lower + 1 <= upper):
                yield from _split_at(scene, term, scene.normal.tidy(lower + 1))
            else:
                yield cases(lower + 1 <= upper)


def telescope(scene: Scene) -> Iterator[Plan]:
    """Sum terms that are written as the differences of one function."""
    for term in _terms(scene):
        body, k, lower, upper = term.args
        inner, renamed = scene.normal.inside(term)
        if any(part.op in ("Abs", "Min", "Max") for part in subterms(body)):
            body = substitute(inner.of(renamed.args[0]).term, {renamed.args[1]: k})
        parts = body.args if term.op == "Sum" and body.op == "add" else ()
        for function in (
            *(-part for part in parts),
            *(substitute(part, {k: k - 1}) for part in parts),
        ):
            step = substitute(function, {k: k + 1}) - function
            if inner.vanishes(substitute(step - body, {k: renamed.args[1]})):
                instance = ("telescoping", (apply("list", k, function), lower, upper))
                fact = LEMMAS["telescoping"].at(*instance[1]).show
                yield from after(Plan("lemma", (instance,)), eliminations(scene, fact))
                break
