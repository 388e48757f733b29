"""Put the hypotheses in order: settle their alternatives, and drop what is idle."""

from collections.abc import Iterator
from contextlib import suppress

from kronproof.kernel import Rejected
from kronproof.kernel.algebra import normalizer
from kronproof.kernel.arithmetic import facts_of
from kronproof.kernel.goal import connected
from kronproof.kernel.linear import follows_linearly
from kronproof.logic import (
    BOOLEAN,
    Term,
    apply,
    conjuncts,
    disjunction,
    negation,
    subterms,
)
from kronproof.search.moves import restated
from kronproof.search.plan import Plan, in_turn
from kronproof.search.ranges import FLIPPED
from kronproof.search.state import GoalState, is_algebraic
from kronproof.search.unroll import has_family

_MAX_SETTLED = 60  # hypotheses; more come from axioms taken in bulk, and are not worth the time


def tidy(state: GoalState) -> Iterator[Plan]:
    """Restate the hypotheses in an equivalent, plainer form."""
    plain = tuple(fact for fact in state.given if fact.op != "or")
    options = [part for fact in state.given if fact.op == "or" for part in fact.args]
    known = [c for part in options for c in (negation(part), part) if _is_evident(plain, c)]
    given = [part for fact in state.given for part in _plainer(fact, plain, known)]
    # With no admissible point in sight, a hypothesis that seems idle may be the absurd one.
    if state.show.free and (state.samples.rows or any(map(has_family, given))):
        given = list(connected(tuple(given), state.show))
    if tuple(dict.fromkeys(given)) == state.given:
        return
    by_normal_form = [fact for fact in known if not facts_of(plain).holds(fact)]
    failing = tuple(dict.fromkeys(part for part in options if negation(part) in known))
    whole = facts_of(state.goal.assuming(*by_normal_form).given)
    # Arithmetic may settle each condition of a premise, and yet not all of them at once.
    if failing and len(state.given) <= _MAX_SETTLED and not all(map(whole.holds, given)):
        yield Plan("rule_out", (failing,), final=True)
    else:
        cuts = (Plan("cut", (fact,), first=restated(plain)) for fact in by_normal_form)
        yield in_turn(*cuts, restated(given))._replace(final=True)


def _is_evident(given: tuple[Term, ...], condition: Term) -> bool:
    with suppress(Rejected):
        return facts_of(given).holds(condition) or follows_linearly(given, condition)
    return False


def _plainer(fact: Term, plain: tuple[Term, ...], known: list[Term]) -> list[Term]:
    match fact.op:
        case "or":
            remaining = disjunction(part for part in fact.args if negation(part) not in known)
            return [] if any(part in known for part in fact.args) else [*conjuncts([remaining])]
        case "==":
            normal = normalizer(tuple(other for other in plain if other is not fact))
            return [] if normal.vanishes(fact.args[0] - fact.args[1]) else [fact]
        case "!=":
            strict = (apply(op, *fact.args) for op in "<>")
            return [next(filter(facts_of(plain).holds, strict), fact)]
        case op if op in FLIPPED:
            small, large = fact.args if op[0] == "<" else fact.args[::-1]
            smaller = (small.args[0], -small.args[0]) if small.op == "Abs" else small.args
            pairs = [(part, large) for part in smaller if small.op in ("Abs", "Max")]
            pairs = pairs or [(small, part) for part in large.args if large.op == "Min"]
            return [apply(op.replace(">", "<"), *pair) for pair in pairs] or [fact]
    return [fact]


def align(state: GoalState) -> Iterator[Plan]:
    """Write the hard terms of the hypotheses and of the conclusion in the same, normal way."""
    if _unclear(*(fact for fact in state.given if fact.op != "All")):
        terms = _unclear(*state.goal.terms)
        inner = {part for term in terms for part in subterms(*term.args)}
        outer = (term for term in terms if term not in inner and term.sort != BOOLEAN)
        pairs = ((term, state.normal.tidy(term)) for term in outer)
        if changes := tuple((old, new) for old, new in pairs if new is not old):
            yield Plan("replace", (changes,))


def _unclear(*facts: Term) -> list[Term]:
    return [term for term in subterms(*facts) if term.args and not is_algebraic(term)]
