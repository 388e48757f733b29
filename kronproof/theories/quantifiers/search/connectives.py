"""Take `and`, `or` and `All` apart, in the conclusion and among the hypotheses."""

from collections.abc import Iterator

from kronproof.kernel.arithmetic import Facts, facts_of
from kronproof.logic import (
    INTEGER,
    Term,
    body_at,
    conjuncts,
    disjunction,
    fresh,
    has_matrices,
    negation,
    symbols,
)
from kronproof.logic.randomness import has_randomness
from kronproof.search.moves import cases, restated
from kronproof.search.plan import Plan
from kronproof.search.state import GoalState, hard_terms
from kronproof.search.unroll import has_family

_MAX_NESTING = 2


def as_stated(state: GoalState) -> Iterator[Plan]:
    """Modus ponens, where the hypotheses state a premise's conditions word for word."""
    is_stated = facts_of(state.given).is_stated
    if is_stated(state.show):
        yield Plan("arithmetic")
        return
    parts = conjuncts([state.show])
    if state.show.op == "and" and all(map(is_stated, parts)):
        yield Plan("each", final=True)
        return
    if _is_evident(state.show):
        yield Plan("otherwise", (state.show.args[-1],), final=True)
        return
    is_plain = facts_of(tuple(fact for fact in state.given if fact.op != "or")).is_stated
    options = (part for fact in state.given if fact.op == "or" for part in fact.args[:-1])
    needs = {part: conjuncts([negation(part)]) for part in options}
    failing = [x for x in needs if all(is_plain(y) or _is_evident(y) for y in needs[x])]
    if failing:
        yield Plan("rule_out", (tuple(failing),), final=True)


def _is_evident(condition: Term) -> bool:
    """An implication whose conclusion is among its conditions."""
    return condition.op == "or" and negation(condition.args[-1]) in condition.args


def by_each_index(state: GoalState) -> Iterator[Plan]:
    """Meet the conditions of a premise that are an `All`, and plainly hold at each index."""
    options = (part for fact in state.given if fact.op == "or" for part in fact.args[:-1])
    plain = facts_of(tuple(fact for fact in state.given if fact.op != "or"))
    denied = (x for x in dict.fromkeys(options) if x.op == "not" and x.args[0].op == "All")
    if failing := tuple(x for x in denied if _holds_throughout(plain, x.args[0])):
        yield Plan("rule_out", (failing,), final=True)


def _holds_throughout(facts: Facts, condition: Term) -> bool:
    if has_matrices(condition) or has_randomness(condition):
        return False
    while condition.op == "All":
        facts, renamed = facts.inside(condition)
        condition = renamed.args[0]
    return facts.holds(condition)


def at_hand(state: GoalState) -> Iterator[Plan]:
    """The conclusion is an `All` hypothesis, or part of one at indices that it names."""
    general = [fact for fact in state.given if fact.op == "All"]
    if state.show in general:
        yield Plan("arithmetic")
    indices = [x for x in symbols(state.show) if x.sort == INTEGER] if general else []
    plain = facts_of(tuple(fact for fact in state.given if fact.op != "or"))

    def instances(fact: Term, depth: int) -> Iterator[Plan]:
        for index in indices if fact.op == "All" and depth else ():
            instance, (low, high) = body_at(fact, index), fact.args[2:]
            for rest in _closing(instance, state.show) or instances(instance, depth - 1):
                is_in_range = plain.holds(low <= index) and plain.holds(index <= high)
                cost = rest.cost if is_in_range else 1
                yield Plan("instantiate", (fact, index), then=rest, cost=cost)

    for fact in general:
        if fact.contains(state.show.op):
            yield from instances(fact, _MAX_NESTING)


def _closing(fact: Term, show: Term) -> list[Plan]:
    """The fact states the conclusion, perhaps under conditions that are then to be proved."""
    if show in conjuncts([fact]):
        return [Plan("arithmetic")]
    wanted = show.args if show.op == "or" else (show,)
    if fact.op != "or" or wanted[-1] not in conjuncts(fact.args[-1:]):
        return []
    return [Plan("rule_out", (tuple(x for x in fact.args[:-1] if x not in wanted),))]


def at_a_variable(state: GoalState) -> Iterator[Plan]:
    """The conclusion is that of a `ForAll` hypothesis, at a variable that it names."""
    for fact in (fact for fact in state.given if fact.op == "ForAll"):
        for x in symbols(state.show):
            if x.op == "variable" and x.sort == fact.args[1].sort:
                instance = body_at(fact, x)
                last = instance.args[-1] if instance.op == "or" else instance
                if last is state.show and instance not in state.given:
                    yield Plan("instantiate", (fact, x))


def take_apart(state: GoalState) -> Iterator[Plan]:
    show = state.show
    match show.op:
        case "and":
            yield Plan("each", final=True)
        case "All":
            index = fresh(show.args[1].name, INTEGER, *state.goal.terms)
            yield Plan("introduce", (index,), final=True)
        case "not" if (opposite := negation(show.args[0])) is not show:
            yield Plan("cut", (opposite,), then=Plan("arithmetic"), final=True)
        case "or":
            for rank, part in enumerate(reversed(show.args)):
                yield Plan("otherwise", (part,), cost=min(rank, 1))


def discharge(state: GoalState) -> Iterator[Plan]:
    """Prove the condition of an implication among the hypotheses, to gain its conclusion."""
    for fact in (fact for fact in state.given if fact.op == "or"):
        if part := next((part for part in fact.args[:-1] if state.seems(negation(part))), None):
            others = [other for other in state.given if other is not fact]
            simple = (other for other in others if other.op != "or" or not hard_terms(other))
            rest = disjunction(other for other in fact.args if other is not part)
            yield Plan("cut", (negation(part),), restated([*others, rest]), restated(simple))


def alternatives(state: GoalState) -> Iterator[Plan]:
    """Split on a hypothesis that has alternatives."""
    facts = [fact for fact in reversed(state.given) if fact.op in ("or", "!=")]
    for rank, fact in enumerate(facts[:3]):
        yield cases(fact.args[0] if fact.op == "or" else fact.args[0] < fact.args[1], cost=rank)


def absurd(state: GoalState) -> Iterator[Plan]:
    """Where no point meets the hypotheses, disprove one of them from the others."""
    if state.samples.rows or any(map(has_family, state.given)):
        return
    for rank, fact in enumerate(reversed(state.given)):
        others = tuple(other for other in state.given if other is not fact)
        if GoalState(state.goal._replace(given=others)).samples.rows:
            yield Plan("cut", (negation(fact),), first=restated(others), cost=min(rank, 1))
