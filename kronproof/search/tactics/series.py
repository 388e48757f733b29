"""Recognise a classical sum, and cancel it against its lemma."""

from collections.abc import Iterator

from kronproof.kernel.lemmas import LEMMAS
from kronproof.kernel.rules.leaves import Instance
from kronproof.search.plan import Plan
from kronproof.search.scene import Scene, binders
from kronproof.search.tactics.bounds import after, eliminations
from kronproof.search.tactics.termwise import function_of
from kronproof.terms import ONE, Term, apply, number, product, substitute, subterms


def recognise(scene: Scene) -> Iterator[Plan]:
    if not scene.is_inequality and scene.relation != "==":
        return
    sums = [base for base in reversed(scene.poly.bases) if base.op == "Sum"]
    for instance in dict.fromkeys(i for term in sums[:1] for i in _instances(scene, term)):
        conditions, fact = LEMMAS[instance[0]].at(*instance[1])
        if all(map(scene.seems, conditions)):
            for plan in after(Plan("lemma", (instance,)), eliminations(scene, fact)):
                yield plan._replace(cost=int(fact.op != "=="))


def _instances(scene: Scene, term: Term) -> Iterator[Instance]:
    """Instances of the lemmas whose sum has the shape of this one, which is in normal form."""
    inner, renamed = scene.normal.inside(term)
    body, k, _, upper = renamed.args
    powers = dict(inner.of(body).items[0][0])
    degree = powers.get(k, 0)
    exponentials = {base: times for base, times in powers.items() if base.op in ("pow", "exp")}
    falling = [b for b in exponentials if b.op == "pow" and b.args[1].op == "add"]
    x = scene.normal.tidy(
        product(substitute(b, {k: ONE}) ** n for b, n in exponentials.items() if b not in falling)
    )
    y = product(base.args[0] for base in falling)

    counts = [t for t in subterms(body, under_binders=True) if t.op in ("factorial", "binomial")]
    tops = [t.args[0] if t.op == "binomial" else scene.normal.tidy(t.args[0] + k) for t in counts]
    tops = [top for top in dict.fromkeys(tops) if k not in top.free and top.sort == "integer"]
    for n in tops:
        if degree >= 0 and degree.denominator == 1:
            yield "the binomial theorem", (number(degree), n, x, y)
        for t in (upper / (n * x), upper / ((n - upper) * x), ONE):
            yield "Chernoff's bound on a binomial tail", (n, upper, scene.normal.tidy(t), x)
    written = subterms(scene.show, under_binders=True)
    rows = list(
        dict.fromkeys(
            t.args[0]
            for t in written
            if t.op == "binomial"
            and t.free <= scene.show.free | {k}
            and t.args[0].free <= scene.show.free
        )
    )
    for m in rows or tops if len(counts) > 1 else ():
        for n in rows or tops:
            yield "Vandermonde's convolution", (m, n, upper)
    if counts and not tops:
        yield "the exponential series", (upper, x)
    if len(powers) == 1 and degree in (-2, -4):
        yield f"the series of zeta({-degree})", (upper,)
        yield "the tail of zeta(2)", (upper,)


def binomial_term(scene: Scene) -> Iterator[Plan]:
    """Bound a binomial by a whole power, with the weights that the goal's own powers suggest."""
    written = subterms(scene.show) if scene.is_inequality else []
    for n, r in (term.args for term in written if term.op == "binomial" and term.sort == "integer"):
        x, y = (
            product(
                t.args[0]
                for t in written
                if t.op == "pow" and scene.normal.vanishes(t.args[1] - power)
            )
            for power in (r, n - r)
        )
        for weights in dict.fromkeys([(x, y), (r, n - r)]):
            instance = ("one term of the binomial theorem", (n, r, *weights))
            conditions, fact = LEMMAS[instance[0]].at(*instance[1])
            if all(map(scene.seems, conditions)):
                yield from after(Plan("lemma", (instance,)), eliminations(scene, fact))


def cauchy_schwarz(scene: Scene) -> Iterator[Plan]:
    """Bound the square of a sum, for each way to read its body as a product of two."""
    if not scene.is_inequality:
        return
    sums = [term for term in binders(scene.margin) if term.op == "Sum"]
    for term in sums:
        body, k, lower, upper = term.args
        splits = [(body, ONE)] + (
            [(body.args[0], product(body.args[1:]))] if body.op == "mul" else []
        )
        for other in (
            other for other in sums if other is not term and other.args[2:] == (lower, upper)
        ):
            second = substitute(other.args[0], {other.args[1]: k})
            splits.append((apply("sqrt", body), apply("sqrt", second)))
        for pair in splits:
            functions = tuple(function_of(apply("Sum", part, k, lower, upper)) for part in pair)
            instance = ("Cauchy-Schwarz", (*functions, lower, upper))
            fact = LEMMAS[instance[0]].at(*instance[1]).show
            yield from after(Plan("lemma", (instance,)), eliminations(scene, fact))
