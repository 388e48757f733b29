"""Indices such as t + 1, and the equations that give one term of a sequence from another."""

from collections import defaultdict
from collections.abc import Iterator

from kronproof.syntax.tex.expression import (
    BINDERS,
    ONE,
    ZERO,
    Expression,
    Op,
    node,
    number,
    rewritten,
    substitute,
    symbol,
    total,
    walk,
)

_COUNTERS = (*"ijklmnrstKNT", r"\tau", r"\ell")


def offset(index: Expression) -> tuple[Expression | None, int] | None:
    """The letter and the number of `t + 1`, of `t` or of `1`."""
    op, text, args = index
    if op is Op.SYMBOL:
        return (index, 0) if text in _COUNTERS else None
    if op is Op.NUMBER:
        return (None, int(text)) if text.isdigit() and len(text) < 9 else None
    if op is Op.NEG and (inner := offset(args[0])) and inner[0] is None:
        return None, -inner[1]
    parts = [found for arg in args if (found := offset(arg))] if op is Op.ADD else []
    letters = [letter for letter, _ in parts if letter]
    if not parts or len(parts) < len(args) or letters[1:]:
        return None
    return next(iter(letters), None), sum(step for _, step in parts)


def is_index(expression: Expression) -> bool:
    """Whether it may number a term, unlike the S of `x_S`."""
    letters = (x for x in walk(expression) if x.is_atom)
    return all(x.head in _COUNTERS or x.head.lstrip("\\").islower() for x in letters)


def starts_a_count(statement: Expression) -> bool:
    """As t = 1 does, which holds for a first step only."""
    letter, value = statement.args[0], statement.args[-1]
    return statement.text == "=" and letter.text in _COUNTERS and value in (ZERO, ONE)


def shifted(index: Expression, by: int) -> Expression | None:
    """None if it is no index, or if it would come before 0."""
    if (found := offset(index)) is None:
        return None
    letter, step = found[0], found[1] + by
    if letter is None:
        return number(step) if step >= 0 else None
    last = number(step) if step > 0 else node(Op.NEG, number(-step))
    return total([letter, last]) if step else letter


def tidied(expression: Expression) -> Expression:
    """With `x_t` for `x_{(t + 1) - 1}`, which a substitution leaves."""

    def rule(part: Expression) -> Expression | None:
        if part.op is not Op.UNKNOWN:
            return None
        return part.with_args(shifted(arg, 0) or tidied(arg) for arg in part.args)

    return rewritten(expression, rule)


def repeated(statement: Expression, link: Expression) -> Iterator[Expression]:
    """A step from one term to the next, at each index from the link's first to its last."""
    steps, ends = _indices_of_terms(statement), _indices_of_terms(link)
    for (name, letter), offsets in steps.items():
        lasts = [x for x in ends if x[0] == name and x[1]]
        if letter and len(offsets) > 1 and (firsts := ends.get((name, None))) and lasts:
            start = min(firsts) - min(offsets)
            end = shifted(lasts[0][1] or letter, max(ends[lasts[0]]) - max(offsets))
            if start >= 0 and end:
                index = symbol(letter.text + "'")
                step = substitute(statement, {letter: index})
                yield Expression(Op.RANGE, "All", (step, index, number(start), end))
                return


def _indices_of_terms(expression: Expression) -> dict[tuple[str, Expression | None], set[int]]:
    """For each sequence and each letter in its index, the numbers that are added to that."""
    bound = {x.args[1] for x in walk(expression) if x.op in BINDERS}
    found = defaultdict(set)
    for term in (x for x in walk(expression) if x.op is Op.UNKNOWN):
        for letter, step in filter(None, map(offset, term.args)):
            if letter not in bound:
                found[term.text, letter].add(step)
    return dict(found)


def counter(statement: Expression) -> Expression | None:
    """The t of a recurrence such as `y_{t+1} = x_t - g_t`, or `z_t = 2 z_{t-1}`."""
    term, value = statement.args[0], statement.args[-1]
    if statement.text != "=" or term.op is not Op.UNKNOWN or term in walk(value):
        return None
    letter, step = (len(term.args) == 1 and offset(term.args[0])) or (None, 0)
    if letter and step == 1 and "(□)" not in term.text and letter in walk(value):
        return letter
    for other in (x for x in walk(value) if x[:2] == term[:2] and len(x.args) == len(term.args)):
        changed = [
            (offset(a), offset(b)) for a, b in zip(term.args, other.args, strict=True) if a != b
        ]
        new, old = changed[0]
        if not changed[1:] and new and old and new[0] == old[0] and new[1] > old[1]:
            return new[0]
    return None
