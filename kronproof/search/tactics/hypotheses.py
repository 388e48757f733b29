"""Put the hypotheses in order: solve equations, settle alternatives, and drop what is idle."""

from collections.abc import Iterable, Iterator
from contextlib import suppress

from kronproof.kernel import Rejected
from kronproof.kernel.algebra import normalizer
from kronproof.kernel.arithmetic import facts_of
from kronproof.kernel.linear import follows_linearly
from kronproof.search.plan import Plan, cases, in_turn
from kronproof.search.ranges import range_of
from kronproof.search.sampling import variables_of
from kronproof.search.scene import Scene, hard_terms, is_algebraic
from kronproof.search.solve import crossings
from kronproof.search.unroll import has_family
from kronproof.terms import (
    Term,
    apply,
    conjuncts,
    disjunction,
    equation,
    negation,
    substitute,
    subterms,
)


def restated(given: Iterable[Term], **options: int) -> Plan:
    return Plan("restate", (tuple(dict.fromkeys(given)),))._replace(**options)  # type: ignore[arg-type]


def tidy(scene: Scene) -> Iterator[Plan]:
    """Restate the hypotheses in an equivalent, plainer form."""
    plain = tuple(fact for fact in scene.given if fact.op != "or")
    options = [part for fact in scene.given if fact.op == "or" for part in fact.args]
    known = [c for part in options for c in (negation(part), part) if _is_evident(plain, c)]
    given = [part for fact in scene.given for part in _plainer(scene, fact, known)]
    if scene.show.free and (scene.samples.rows or any(map(has_family, given))):
        given = _connected(given, scene.show)
    if tuple(dict.fromkeys(given)) != scene.given:
        cuts = (
            Plan("cut", (c,), first=restated(plain))
            for c in known
            if c not in plain and not facts_of(plain).holds(c)
        )
        yield in_turn(*cuts, restated(given))._replace(final=True)


def _is_evident(given: tuple[Term, ...], condition: Term) -> bool:
    with suppress(Rejected):
        return facts_of(given).holds(condition) or follows_linearly(given, condition)
    return False


def _plainer(scene: Scene, fact: Term, known: list[Term]) -> list[Term]:
    others = tuple(other for other in scene.given if other is not fact and other.op != "or")
    if fact.op == "or":
        remaining = disjunction(part for part in fact.args if negation(part) not in known)
        return [] if any(part in known for part in fact.args) else list(conjuncts([remaining]))
    if fact.op == "==" and normalizer(others).vanishes(fact.args[0] - fact.args[1]):
        return []
    if fact.op == "!=":
        strict = (apply(op, *fact.args) for op in "<>")
        return [next(filter(facts_of(scene.given).holds, strict), fact)]
    if fact.op in ("<", "<=", ">", ">="):
        op = fact.op.replace(">", "<")
        small, large = fact.args if fact.op == op else fact.args[::-1]
        smaller = (small.args[0], -small.args[0]) if small.op == "Abs" else small.args
        if small.op in ("Abs", "Max"):
            return [apply(op, part, large) for part in smaller]
        if large.op == "Min":
            return [apply(op, small, part) for part in large.args]
    return [fact]


def _connected(given: list[Term], show: Term) -> list[Term]:
    """The hypotheses that a chain of shared variables ties to the conclusion."""
    reached, before = show.free, None
    while reached != before:
        before = reached
        reached = reached.union(*(fact.free for fact in given if fact.free & reached))
    return [fact for fact in given if fact.free & reached]


def solve_equation(scene: Scene) -> Iterator[Plan]:
    """Replace a variable that the hypotheses pin to one value."""
    for fact in reversed(scene.given):
        by_side = sorted(
            variables_of(fact), key=lambda x: (x not in fact.args, x.sort == "integer")
        )
        for x in by_side if fact.op in ("==", "<=", ">=") or _is_whole(fact) else ():
            for value in _values(scene, fact, x):
                if value.sort in ("integer", x.sort) and scene.holds(equation(x, value)):
                    yield Plan("replace", (((x, value),),), final=not hard_terms(value))
                    return


def _is_whole(fact: Term) -> bool:
    return fact.op in ("<", ">") and all(side.sort == "integer" for side in fact.args)


def _values(scene: Scene, fact: Term, x: Term) -> list[Term]:
    if fact.op == "==":
        return [v if v in fact.args else scene.normal.tidy(v) for v in crossings(fact, x)]
    if (
        scene.samples.rows
        and scene.samples.truth(apply("!=", *fact.args)).holds.any()
        and not _is_whole(fact)
    ):
        return []
    span = range_of(scene, x)
    return [bound.args[0] for bound in span.lower if bound.op == "<="] + [
        bound.args[1] for bound in span.upper if bound.op == "<="
    ]


def project(scene: Scene) -> Iterator[Plan]:
    """Eliminate a variable that only the hypotheses mention."""
    for x in variables_of(*scene.given):
        if x not in scene.show.free and scene.is_inequality:
            span = range_of(scene, x)
            rest = [*scene.goal.without(x).given, *span.consequences()]
            plan = in_turn(restated([*scene.given, *span.lower, *span.upper]), restated(rest))
            yield plan if {*span.lower, *span.upper} - {*scene.given} else restated(rest)
            return


def instantiate(scene: Scene) -> Iterator[Plan]:
    """Use each `All` hypothesis at the indices that the goal names."""
    wanted = [
        i
        for part in subterms(scene.show, scene.poly.term if scene.is_relation else scene.show)
        if part.op == "at"
        for i in part.args[1:]
    ]
    for fact in scene.given:
        for index in dict.fromkeys(wanted) if fact.op == "All" else ():
            body, bound, lower, upper = fact.args
            instance = substitute(body, {bound: index})
            is_new = not facts_of(tuple(f for f in scene.given if f.op != "All")).holds(instance)
            if (
                is_new
                and instance not in scene.given
                and scene.holds(lower <= index)
                and scene.holds(index <= upper)
            ):
                yield Plan("instantiate", (fact, index), final=True)
                return


def discharge(scene: Scene) -> Iterator[Plan]:
    """Prove the condition of an implication among the hypotheses, to gain its conclusion."""
    for fact in scene.given:
        for part in fact.args[:-1] if fact.op == "or" else ():
            if scene.seems(negation(part)):
                others = [other for other in scene.given if other is not fact]
                rest = disjunction(other for other in fact.args if other is not part)
                first = restated(
                    other for other in others if other.op != "or" or not hard_terms(other)
                )
                yield Plan("cut", (negation(part),), first=first, then=restated([*others, rest]))
                break


def alternatives(scene: Scene) -> Iterator[Plan]:
    """Split on a hypothesis that has alternatives."""
    facts = [fact for fact in reversed(scene.given) if fact.op in ("or", "!=")]
    for rank, fact in enumerate(facts[:3]):
        yield cases(fact.args[0] if fact.op == "or" else fact.args[0] < fact.args[1], cost=rank)


def align(scene: Scene) -> Iterator[Plan]:
    """Write the hard terms of the hypotheses and of the conclusion in the same, normal way."""

    def unclear(*facts: Term) -> list[Term]:
        return [term for term in subterms(*facts) if term.args and not is_algebraic(term)]

    if not unclear(*(fact for fact in scene.given if fact.op != "All")):
        return
    terms = unclear(*scene.goal.terms)
    inner = {part for term in terms for part in subterms(*term.args)}
    outer = (term for term in terms if term not in inner and term.sort != "boolean")
    if pairs := tuple(
        (term, tidied) for term in outer if (tidied := scene.normal.tidy(term)) is not term
    ):
        yield Plan("replace", (pairs,))
