"""A maximum over a range is a bound that is attained, and so is a minimum."""

from collections.abc import Iterator

from kronproof.logic import (
    INTEGER,
    Term,
    apply,
    body_at,
    fresh,
    renamed_apart,
    substitute,
    subterms,
    with_standard_indices,
)
from kronproof.search.matching import over
from kronproof.search.moves import cases, lemma, restated
from kronproof.search.plan import Plan, in_turn
from kronproof.search.state import GoalState

EXTREMA = ("Maximum", "Minimum")
_BOUNDED_SIDE = {"<=": 0, "<": 0, ">=": 1, ">": 1}  # at which a maximum is bounded above


def _fixed_extrema(term: Term, bound: frozenset[Term] = frozenset()) -> Iterator[Term]:
    """Those that no binder around them changes, the outermost first."""
    if term.op in EXTREMA and term.free.isdisjoint(bound):
        yield term
    for position, arg in enumerate(term.args if term.contains(*EXTREMA) else ()):
        is_body = term.binds and position == 0
        yield from _fixed_extrema(arg, bound | {term.args[1]} if is_body else bound)


def attain(state: GoalState) -> Iterator[Plan]:
    """Name an extremum. Keep that it is a bound, that it is attained, or both, as seems needed."""
    for extremum in (x for term in state.goal.terms[::-1] for x in _fixed_extrema(term)):
        lower, upper = extremum.args[2:]
        if state.holds(lower <= upper):
            if (is_bound := _helps_as_a_bound(state, extremum)) is not None:
                yield _named(state, extremum, is_bound, not is_bound)
            yield _named(state, extremum, True, True)._replace(final=True)
            return
        if state.is_open(lower <= upper):
            yield cases(lower <= upper, cost=1)


def _helps_as_a_bound(state: GoalState, extremum: Term) -> bool | None:
    """Whether a looser bound in its place helps the conclusion, or harms it, if either is so."""
    if not state.is_inequality or any(fact.contains(extremum.op) for fact in state.given):
        return None
    looser = substitute(
        state.margin, {extremum: extremum + (1 if extremum.op == EXTREMA[0] else -1)}
    )
    helps, harms = state.seems(looser >= state.margin), state.seems(looser <= state.margin)
    return helps if helps != harms else None


def _named(state: GoalState, extremum: Term, is_bound: bool, is_attained: bool) -> Plan:
    terms, noun = [*state.goal.terms], extremum.op.lower()
    index, name = fresh("j", INTEGER, *terms), fresh(noun, extremum.sort, *terms)
    steps = [Plan("cut", (extremum >= 0,))] if state.holds(extremum >= 0) else []
    if is_bound:
        bound = over(f"a {noun} is a bound", extremum)
        steps.append(lemma(bound))
        terms.append(bound.fact)
    if is_attained:
        attained = over(f"a {noun} is attained", extremum)
        steps += [lemma(attained), Plan("obtain", (attained.statement.show, index))]
        terms.append(body_at(attained.statement.show, index))
    return in_turn(*steps, *naming(extremum, name, *terms))


def naming(extremum: Term, name: Term, *terms: Term) -> Iterator[Plan]:
    """Put the name for the extremum, however its index is spelt in the terms."""
    standard = with_standard_indices(extremum)
    others = (x for x in subterms(*terms, under_binders=True) if x.op == extremum.op)
    spellings = [x for x in others if x is not extremum and with_standard_indices(x) is standard]
    if spellings:
        yield Plan("replace", (tuple((x, extremum) for x in spellings),))
    yield Plan("generalize", (name, extremum))


def flatten(state: GoalState) -> Iterator[Plan]:
    """A bound on the maximum of each row is a bound on every entry."""
    for fact in (fact for fact in state.given if fact.op == "All"):
        relation, row, *limits = renamed_apart(fact, *state.goal.terms).args
        if (side := _BOUNDED_SIDE.get(relation.op)) is None:
            continue
        for extremum in (x for n, x in enumerate(relation.args) if x.op == EXTREMA[n != side]):
            body, *inner = renamed_apart(extremum, *state.goal.terms, relation, row).args
            each = apply("All", substitute(relation, {extremum: body}), *inner)
            flat = apply("All", each, row, *limits)
            others = [other for other in state.given if other is not fact]
            alone = [*(x for x in others if not x.contains(*EXTREMA)), limits[0] <= row]
            proof = in_turn(
                Plan("introduce", (row,)),
                Plan("instantiate", (fact, row)),
                restated([*alone, row <= limits[1], relation]),
            )
            yield Plan("cut", (flat,), first=proof, then=restated([*others, flat]))
            return
