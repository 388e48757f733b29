"""Take quantifiers apart, and prove that values exist by naming them."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import chain, islice

from kronproof.kernel.quantified import closed_value
from kronproof.kernel.witness import PRECISIONS, Status, read_at
from kronproof.logic import (
    FUNCTION,
    TRUE,
    Claim,
    ClaimError,
    Declaration,
    Term,
    body_at,
    conjuncts,
    fresh,
    symbols,
)
from kronproof.search.moves import restated
from kronproof.search.plan import Plan, in_turn
from kronproof.search.points import evaluator_at
from kronproof.search.samplers import sampler_for
from kronproof.search.state import GoalState
from kronproof.theories.quantifiers.search.guesses import guesses, opened
from kronproof.theories.quantifiers.search.instantiation import matched_values

_MAX_GUESSES = 16
_MAX_MATCHED = 4
_MAX_SAMPLED = 40


def _new_name(state: GoalState, binder: Term) -> Term:
    return fresh(binder.args[1].name, binder.args[1].sort, *state.goal.terms)


def take_apart(state: GoalState) -> Iterator[Plan]:
    """Fix an arbitrary value, or name one that exists. Neither loses anything."""
    if state.show.op == "ForAll":
        yield Plan("introduce", (_new_name(state, state.show),), final=True)
    elif fact := next((fact for fact in state.given if fact.op == "Exists"), None):
        yield Plan("obtain", (fact, _new_name(state, fact)), final=True)


def by_name(state: GoalState) -> Iterator[Plan]:
    """Take a quantifier at the variables of the same names that the goal has.

    Nothing else guesses a function or a matrix that stands under a further quantifier.
    """
    show = state.show
    promised = (fact.args[-1] for fact in state.given if fact.op == "or")
    if show.op == "or" and any(part.op == "Exists" for part in (*show.args[:-1], *promised)):
        yield Plan("otherwise", (show.args[-1],))
    for fact in (fact for fact in state.given if fact.op == "ForAll"):
        binders, body = _with_own_names(state, fact)
        if body.op != "ForAll" and _bind_a_function(binders):
            steps = (Plan("instantiate", (binder, binder.args[1])) for binder in binders)
            others = (other for other in state.given if other is not fact)
            yield in_turn(*steps, restated(conjuncts([*others, body])))
    if show.op == "Exists" and _bind_a_function(binders := _with_own_names(state, show)[0]):
        yield in_turn(*(Plan("exhibit", (binder.args[1],)) for binder in binders))
    elif show.op == "Exists" and _bind_a_function([show]):  # one that has another name
        alike = (x for x in symbols(*state.given) if x.sort == show.args[1].sort)
        yield from (Plan("exhibit", (function,)) for function in alike)


def _with_own_names(state: GoalState, condition: Term) -> tuple[list[Term], Term]:
    """The leading quantifiers of one kind whose variables are free in the goal, and their body."""
    binders, op = [], condition.op
    while condition.op == op and condition.args[1] in state.goal.free:
        binders.append(condition)
        condition = body_at(condition, condition.args[1])
    return binders, condition


def _bind_a_function(binders: Sequence[Term]) -> bool:
    return any(binder.args[1].kind is FUNCTION for binder in binders)


def exhibit(state: GoalState) -> Iterator[Plan]:
    """Choose values for all of a row of `Exists` together, since each may depend on the others."""
    if state.show.op != "Exists":
        return
    unknowns, condition = opened(state.show, *state.goal.terms)
    seen = set()
    for values in chain(
        () if state.show.free else islice(_sampled(unknowns, condition), 1),
        islice(matched_values(unknowns, condition, state.given), _MAX_MATCHED),
        islice(guesses(state, unknowns, condition), _MAX_GUESSES),
    ):
        if values not in seen:
            seen.add(values)
            yield in_turn(*(Plan("exhibit", (value,)) for value in values))


def _sampled(unknowns: Sequence[Declaration], condition: Term) -> Iterator[tuple[Term, ...]]:
    """Where nothing else is free, any point that meets the condition will do."""
    with suppress(ClaimError):
        implied = (fact for d in unknowns for fact in d.hypotheses)
        given = (*implied, *conjuncts([condition]))
        claim = Claim(variables=tuple(unknowns), given=given, show=TRUE)
        for point, _ in islice(sampler_for(claim, lambda: None).examples(8), _MAX_SAMPLED):
            with suppress(ArithmeticError):
                if read_at(claim, point, PRECISIONS[:1]).status is Status.HOLDS:
                    at = evaluator_at(unknowns, point)
                    yield tuple(closed_value(at, d.symbol) for d in unknowns)
