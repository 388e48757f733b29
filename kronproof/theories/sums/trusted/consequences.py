"""What arithmetic is told of a sum, a product or a family's member that it meets."""

from collections.abc import Iterator

from kronproof.kernel.arithmetic import CONSEQUENCES, Facts, facts_of
from kronproof.kernel.checker import cached
from kronproof.logic import INTEGER, ONE, REAL, ZERO, Term, apply, equation, implication, substitute

_MAX_INDEX_SIZE = 3


@CONSEQUENCES.register("Sum", "Product")
def _signs(facts: Facts, binder: Term) -> Iterator[Term]:
    """What the terms of a sum, or the factors of a product, say of the whole."""
    # Hypotheses that hold a sum themselves are left out, which ends the recursion.
    simple = facts_of(tuple(fact for fact in facts.given if not fact.contains("Sum", "Product")))
    inner, renamed = simple.inside(binder)
    body, _, lower, upper = renamed.args
    unit = ZERO if binder.op == "Sum" else ONE
    yield implication([lower > upper], equation(binder, unit))
    is_never_negative = inner.knows(body >= 0)
    if is_never_negative and inner.knows(body > 0):
        last = apply("floor", upper) if lower.sort == upper.sort == REAL else upper
        yield implication([lower <= last] if binder.op == "Sum" else [], binder > 0)
    if is_never_negative:
        yield binder >= 0
        if binder.op == "Product":
            for relation in ("<=", ">="):
                if inner.knows(apply(relation, body, 1)):
                    yield apply(relation, binder, 1)
    elif binder.op == "Sum" and inner.knows(body <= 0):
        yield binder <= 0
    elif binder.op == "Product" and inner.knows(apply("!=", body, 0)):
        yield apply("!=", binder, 0)


@CONSEQUENCES.register("at")
def _at_its_indices(facts: Facts, member: Term) -> Iterator[Term]:
    indices = tuple(index for index in member.args[1:] if index.sort == INTEGER)
    return (instance for fact in facts.given for instance in _instances(fact, indices))


@cached(4096)
def _instances(fact: Term, indices: tuple[Term, ...]) -> list[Term]:
    """Instances of an `All` hypothesis at these indices."""
    if fact.op != "All":
        return []
    body, index, lower, upper = fact.args
    found = []
    # An instance such as f[k + 1] <= f[k] names a new element, and that one another.
    for value in (value for value in indices if value.size <= _MAX_INDEX_SIZE):
        instance = substitute(body, {index: value})
        for part in (instance, *_instances(instance, indices)):
            found.append(implication([lower <= value, value <= upper], part))
    return found
