"""Change the variables: relax integers, name a repeated term, or use a symmetry to drop one."""

from collections.abc import Iterator
from contextlib import suppress
from itertools import islice, product

import numpy as np

from kronproof.kernel import Goal, Rejected
from kronproof.kernel.algebra.polynomial import monomial_term
from kronproof.kernel.derivative import derivative
from kronproof.search.floats import Table
from kronproof.search.plan import Plan, cases, in_turn
from kronproof.search.ranges import range_of
from kronproof.search.scene import Scene, hard_terms, is_plausible
from kronproof.search.tactics.hypotheses import restated
from kronproof.search.unroll import has_family
from kronproof.terms import (
    RELATIONS,
    ClaimError,
    Term,
    apply,
    fresh,
    substitute,
    subterms,
    variable,
)

_MAX_SYMMETRIC = 5


def relax(scene: Scene) -> Iterator[Plan]:
    """Let the integers that the margin is smooth in range over the reals."""
    if not scene.is_tidy:
        return
    loose = {
        n: variable(n.name)
        for n in scene.variables
        if n.sort == "integer" and _is_smooth_in(scene, n)
    }
    if not loose:
        return
    spans = [range_of(scene, n) for n in loose]
    given = [
        fact
        for fact in scene.given
        if not any(
            part.free & loose.keys()
            for part in hard_terms(fact)
            if part.op in ("Sum", "Product", "All", "at", "factorial", "binomial")
        )
    ]
    given += [bound for span in spans for bound in (*span.lower, *span.upper)]
    relaxed = Scene(
        Goal.of((substitute(fact, loose) for fact in given), substitute(scene.show, loose))
    )
    if is_plausible(relaxed.goal):
        yield in_turn(restated(given), *(Plan("generalize", (x, n)) for n, x in loose.items()))
    else:
        for n, x in loose.items():
            if (last := relaxed.last_failure(relaxed.show, x)) is not None:
                yield cases(n <= last, cost=1)


def _is_smooth_in(scene: Scene, n: Term) -> bool:
    if any(
        part.op == "pow" and n in part.args[1].free and not scene.holds(part.args[0] > 0)
        for part in subterms(scene.margin)
    ):
        return False
    with suppress(ClaimError, Rejected):
        x = variable(n.name)
        return bool(derivative(substitute(scene.margin, {n: x}), x))
    return False


def name_term(scene: Scene) -> Iterator[Plan]:
    """Forget all of a compound term but its range, where that rids the goal of variables."""
    if not scene.is_relation:
        return
    options = []
    inside = subterms(scene.show, under_binders=True)
    for term in inside:
        if (
            term.args
            and term.free
            and term.free <= scene.show.free
            and term.sort in ("real", "integer")
            and term not in scene.show.args
        ):
            name = fresh("z", term.sort, *scene.goal.terms)
            with suppress(ClaimError):
                after = substitute(scene.show, {term: name})
                lost = len(scene.show.free - after.free)
                copies = (scene.show.size - after.size) // (term.size - 1)
                is_family = term.op in ("at", "Sum", "Product") and has_family(term)
                if after.free == {name} and not hard_terms(after):
                    continue
                if (
                    lost > 1
                    or (copies > 1 and (lost or hard_terms(term)) and term.size > 2)
                    or (is_family and copies)
                ):
                    options.append((-lost, after.size, len(options), name, term))
    for rank, (*_, name, term) in enumerate(sorted(options)[:3]):
        facts = []
        for tests in (
            [term > 1, term >= 1, term > 0, term >= 0],
            [term < 0, term <= 0, term < 1, term <= 1],
        ):
            proved = [test for test in tests if scene.holds(test)]
            likely = [test for test in tests if "=" in test.op and scene.seems(test)]
            strongest = min(proved + likely, key=tests.index, default=None)
            facts += filter(None, dict.fromkeys([strongest, *proved[:1]]))
        yield in_turn(restated([*scene.given, *facts]), Plan("generalize", (name, term)))._replace(
            cost=min(rank, 1)
        )


def forget_families(scene: Scene) -> Iterator[Plan]:
    """Keep only the range of each element, sum and product, which leaves plain variables."""
    plain = [fact for fact in scene.given if not any(t.op == "All" for t in subterms(fact))]
    if not scene.is_relation or not any(map(has_family, scene.goal.terms)):
        return
    steps = []
    if pairs := tuple(
        (t, new)
        for t in _family_terms(*plain, scene.show)
        if (new := scene.normal.tidy(t)) is not t
    ):
        steps.append(Plan("replace", (pairs,)))
    *given, show = (substitute(term, dict(pairs)) for term in (*plain, scene.show))
    terms = _family_terms(*given, show)
    for term in terms:
        tests = (term >= 1, term > 0, term >= 0), (term <= 1,)
        given += [test for group in tests for test in islice(filter(scene.holds, group), 1)]
    steps.append(restated(given))
    taken = [*scene.goal.terms]
    for term in terms:
        taken.append(name := fresh("z", term.sort, *taken))
        steps.append(Plan("generalize", (name, term)))
    yield in_turn(*steps)


def _family_terms(*terms: Term) -> list[Term]:
    """The elements, sums and products that hold a family, the outermost first."""
    return [t for t in subterms(*terms)[::-1] if t.op in ("at", "Sum", "Product") and has_family(t)]


def changed(x: Term, name: Term, forward: Term, backward: Term) -> list[Plan]:
    """The steps that put `name = forward` in the place of x, which is `backward`."""
    solved = Plan("replace", (((name, forward),),))
    return [Plan("define", (name, forward)), Plan("replace", (((x, backward),),), first=solved)]


def use_symmetry(scene: Scene) -> Iterator[Plan]:
    """Where scaling or shifting some variables only scales the margin, measure them by one."""
    reals = [x for x in scene.variables if x.sort == "real"][:_MAX_SYMMETRIC]
    is_stepped = any(term.op in ("floor", "Sum", "Product") for term in subterms(scene.margin))
    if not scene.is_tidy or len(reals) < 2 or is_stepped:
        return
    for scaling in (True, False):
        for weights in _symmetries(scene, reals, scaling)[:1]:
            pivots = [y for y, weight in weights.items() if weight == 1]
            pivot = next((y for y in reversed(pivots) if not scaling or scene.holds(y > 0)), None)
            if pivot is None:
                yield from (cases(y > 0) for y in pivots[-1:] if scene.holds(y >= 0))
                continue
            steps, taken = [], list(scene.goal.terms)
            for x, weight in weights.items():
                if x is not pivot:
                    taken.append(t := fresh("t", "real", *taken))
                    unit = monomial_term([(pivot, weight)]) if scaling else weight * pivot
                    steps += changed(
                        x, t, *((x / unit, t * unit) if scaling else (x - unit, t + unit))
                    )
            yield in_turn(*steps, then=_cancel_in_hypotheses)


def _symmetries(scene: Scene, reals: list[Term], scaling: bool) -> list[dict[Term, int]]:
    """Weights with which moving the variables together multiplies the margin by a constant."""
    samples = scene.samples
    value, error = samples.of(scene.margin)
    is_plain = np.all(
        [(np.abs(c) > 0.05) & (np.abs(c) < 20) for c in samples.columns.values()], axis=0
    )
    is_generic = np.all([samples.columns[x] * 8 % 1 != 0 for x in reals], axis=0)
    rows = np.flatnonzero(is_plain & is_generic & (np.abs(value) > 1e9 * error))[:3]
    choices = product((0, 1, 2, -1) if scaling else (0, 1, -1), repeat=len(reals))
    weights = np.array([w for w in choices if 1 in w and np.count_nonzero(w) > 1])
    if not len(rows):
        return []
    shape = (3, len(weights), len(rows))
    columns = {x: np.broadcast_to(column[rows], shape) for x, column in samples.columns.items()}
    for position, x in enumerate(reals):
        step = 0.1 * np.arange(3)[:, None, None] * weights[None, :, position, None]
        columns[x] = columns[x] * np.exp(step) if scaling else columns[x] + step
    table = Table({x: column.ravel() for x, column in columns.items()}, int(np.prod(shape)))
    first, second, third = table.of(scene.margin).value.reshape(shape)
    is_symmetric = np.isclose(second**2, first * third, rtol=1e-8, atol=0).all(axis=1)
    return [
        {x: int(w) for x, w in zip(reals, row, strict=True) if w} for row in weights[is_symmetric]
    ]


def _cancel_in_hypotheses(scene: Scene) -> Iterator[Plan]:
    """Drop from each hypothesis the variables that divide it and are known to be positive."""
    positive = [
        fact.args[fact.op == "<"]
        for fact in scene.given
        if fact.op in "<>" and not fact.args[fact.op == ">"].free
    ]
    given = []
    for fact in scene.given:
        if fact.op in RELATIONS and not hard_terms(fact) and len(fact.free) > 1:
            scale, powers = scene.normal.of(fact.args[0] - fact.args[1]).factored
            kept = [
                (b, n)
                for b, n in powers.items()
                if not (b in positive and b.op == "variable" and scene.holds(b > 0))
            ]
            fact = apply(
                fact.op, monomial_term(kept, scale) if scale else fact.args[0] - fact.args[1], 0
            )
        given.append(fact)
    yield restated(given)
