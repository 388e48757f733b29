"""Compare sums and products term by term."""

from collections.abc import Iterator
from contextlib import suppress

from kronproof.kernel import Rejected
from kronproof.kernel.derivative import derivative
from kronproof.kernel.lemmas import LEMMAS
from kronproof.kernel.rules.leaves import Instance
from kronproof.search.plan import Plan, cases, in_turn, infer
from kronproof.search.scene import Scene, binders
from kronproof.search.tactics.bounds import after, replaced
from kronproof.terms import ZERO, Term, apply, fresh, substitute, subterms, total

_SUMS = {"==": "equal terms", ">=": "termwise bounds", ">": "strict termwise bounds"}
_LINEARISED = (
    "1 + x <= exp(x), factor by factor",
    "Weierstrass's product inequality",
    "the linear terms of a product",
)
_SIZES = {
    ("Abs", "Sum"): "the triangle inequality",
    ("Abs", "Product"): "the size of a product",
    ("Product", "Product"): "a product under its size",
}
_PRODUCTS = {"==": "equal factors", ">=": "factorwise bounds"}


def function_of(binder: Term) -> Term:
    """The binder's body, as a lemma takes a family."""
    return apply("list", binder.args[1], binder.args[0])


def _body_at(binder: Term, index: Term) -> Term:
    return substitute(binder.args[0], {binder.args[1]: index})


def merge(scene: Scene) -> Iterator[Plan]:
    """Write the margin as one sum, sharing out what stands outside, and show each term's sign."""
    sums = [term for term in binders(scene.margin) if term.op == "Sum"] if scene.is_relation else []
    if not sums or scene.relation not in _SUMS:
        return
    limits = sums[-1].args[2:]
    names: dict[Term, Term] = {}
    for term in (term for term in sums if term.args[2:] == limits):
        names[term] = fresh("z", "real", *scene.goal.terms, *names.values())
    shape = substitute(scene.margin, names)
    weights = {term: derivative(shape, name) for term, name in names.items()}
    if any(weight.free & {*names.values()} for weight in weights.values()):
        return
    index = fresh("k", "integer", *scene.goal.terms)
    parts = [weight * _body_at(term, index) for term, weight in weights.items()]
    outside = substitute(shape, dict.fromkeys(names.values(), ZERO))
    if not scene.normal.vanishes(outside):
        if not scene.holds(limits[0] <= limits[1]):
            yield cases(limits[0] <= limits[1], cost=1)
            return
        parts.append(outside / (limits[1] - limits[0] + 1))
    nothing, whole = (apply("Sum", body, index, *limits) for body in (ZERO, total(parts)))
    instance = (_SUMS[scene.relation], (function_of(nothing), function_of(whole), *limits))
    facts = ["L - R == s", "z == 0", f"s {scene.relation} z"]
    yield in_turn(Plan("lemma", (instance,)), infer(scene.show, facts, s=whole, z=nothing))


def _pairs(scene: Scene) -> Iterator[tuple[Term, Term]]:
    """A sum or product of the goal, and a body to compare its own with."""
    terms = binders(scene.margin)
    for term in terms:
        _, index, lower, upper = term.args
        for other in terms:
            if other is not term and (other.op, *other.args[2:]) == (term.op, lower, upper):
                yield term, other
        k = fresh("k", "integer", term)
        bodies = (
            [_body_at(term, upper), _body_at(term, lower)]
            if not any(s.op == "family" for s in term.free)
            else []
        )
        for fact in scene.given:
            if fact.op == "All" and fact.args[0].op in ("<", "<=", "==", ">=", ">"):
                sides = (substitute(side, {fact.args[1]: index}) for side in fact.args[0].args)
                left, right = sides
                for old, new in ((left, right), (right, left)):
                    if old.op != "number" and old in subterms(term.args[0]):
                        bodies.append(substitute(substitute(term.args[0], {old: new}), {index: k}))
        powers = [
            t for t in subterms(scene.margin) if t.op == "pow" and t.args[1].free & upper.free
        ]
        bodies += [power.args[0] for power in powers if term.op == "Product"]
        for body in dict.fromkeys(bodies):
            yield term, apply(term.op, body, k, lower, upper)


def compare(scene: Scene) -> Iterator[Plan]:
    """Replace one sum or product by another whose terms bound its own."""
    if scene.relation not in _SUMS:
        return
    for term, other in _pairs(scene):
        names = _SUMS if term.op == "Sum" else _PRODUCTS
        for op in ("==", "<=", ">=") if scene.is_inequality else ("==",):
            if scene.seems(fact := apply(op, term, other)):
                small, large = (other, term) if op == ">=" else (term, other)
                name = names["==" if op == "==" else ">="]
                step = Plan(
                    "lemma", ((name, (function_of(small), function_of(large), *term.args[2:])),)
                )
                with suppress(Rejected):
                    yield from after(step, replaced(scene, fact))
                break


def linearise(scene: Scene) -> Iterator[Plan]:
    """Bound a product by the sum of its factors' distances from 1."""
    for term in binders(scene.margin) if scene.is_inequality else ():
        for name in _LINEARISED if term.op == "Product" else ():
            yield from using_lemma(scene, term, (name, (function_of(term), *term.args[2:])))


def by_size(scene: Scene) -> Iterator[Plan]:
    """Move an absolute value inside a sum or product, or put one there."""
    for term in subterms(scene.margin) if scene.relation in _SUMS else ():
        inner = term.args[0] if term.op == "Abs" else term
        name = _SIZES.get((term.op, inner.op))
        if name and not scene.holds(inner >= 0):
            yield from using_lemma(scene, term, (name, (function_of(inner), *inner.args[2:])))


def using_lemma(scene: Scene, term: Term, instance: Instance) -> Iterator[Plan]:
    """Replace a sum or product by the right side of a lemma whose left side it equals."""
    conditions, fact = LEMMAS[instance[0]].at(*instance[1])
    if all(map(scene.seems, conditions)):
        yield from after(
            Plan("lemma", (instance,)), replaced(scene, apply(fact.op, term, fact.args[1]))
        )


def one_term(scene: Scene) -> Iterator[Plan]:
    """Bound a sum or product by one of its terms."""
    if not scene.is_inequality:
        return
    for term in binders(scene.margin):
        lower, upper = term.args[2:]
        indices = [n for n in scene.variables if n.sort == "integer" and n not in term.free]
        names = (
            ["one term of a sum"] if term.op == "Sum" else ["one large factor", "one small factor"]
        )
        for index in (*indices, lower, upper):
            for name in names:
                yield from using_lemma(
                    scene, term, (name, (function_of(term), index, lower, upper))
                )
