"""Means and probabilities, in the terms in which two steps can share them."""

from kronproof.logic import ONE, ZERO, Term, apply, negation, total
from kronproof.logic.randomness import across, is_random


def mean(term: Term) -> Term:
    """The mean, taken inside sums and multiples."""
    op, args = term.op, term.args
    if not is_random(term):
        return term
    if op in ("add", "neg") or (op == "mul" and sum(map(is_random, args)) == 1):
        return apply(op, *map(mean, args))
    if op in ("div", "Sum") and not any(map(is_random, args[1:])):
        return apply(op, mean(args[0]), *args[1:])
    if op == "If" and args[1:] == (ONE, ZERO):
        return chance(args[0])
    return apply("Mean", across(term))


def chance(event: Term) -> Term:
    """The probability. That several things all happen is 1 less the chance that one fails."""
    if event.op == "not":
        event = negation(event.args[0])
    if event.op in ("and", "All"):
        return 1 - chance(negation(event))
    if event.op in (">", ">="):
        event = apply(event.op.replace(">", "<"), *event.args[::-1])
    return apply("Prob", across(event))


def union_bound(event: Term) -> Term | None:
    """The sum of the chances of its cases, if the event is a union."""
    if event.op == "or":
        return total(map(chance, event.args))
    if event.op == "not" and event.args[0].op == "All":
        return _over(event.args[0], negation(event.args[0].args[0]))
    if event.op not in ("<", "<="):
        return None
    low, high = event.args
    if low.op == "Minimum" and low.args[1] not in high.free:
        return _over(low, apply(event.op, low.args[0], high))
    if high.op == "Maximum" and high.args[1] not in low.free:
        return _over(high, apply(event.op, low, high.args[0]))
    return None


def _over(binder: Term, case: Term) -> Term | None:
    limits = binder.args[1:]
    return None if any(map(is_random, limits)) else apply("Sum", chance(case), *limits)
