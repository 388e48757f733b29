"""Sums over a part of a range, and the sizes of unions."""

import re
from collections.abc import Iterator

from kronproof.syntax.tex.events import opaque_event
from kronproof.syntax.tex.expression import (
    EVERY,
    HOLE,
    ONE,
    Expression,
    Op,
    compare,
    difference,
    free_symbols,
    function,
    product,
    rewritten,
    substitute,
    symbol,
    total,
    unknown,
    walk,
)
from kronproof.syntax.tex.quantities import SIZE

_UNION, _MEET, _LESS = (rf"{HOLE} \{sign} {HOLE}" for sign in ("cup", "cap", "setminus"))
_DIMENSIONS = ("d", "D", "m", "n", "N", "p")
_NAMED_SET = re.compile(r"[A-Z]|\\mathcal")
_EXCLUSION = re.compile(r"\\\{(?P<index>\S+) (?P<sign>\\ne|\\notin) (?P<other>\S+)\\\}")


def is_over_all(binder: Expression) -> bool:
    """Whether its index seems to take all of its values."""
    if binder.op is Op.OVER:
        index, members = (x.text for x in binder.args[1:])
        return members in (EVERY + index, rf"\mathcal{{{index.upper()}}}")
    return binder.op is Op.RANGE and binder.args[2] == ONE and binder.args[3].text in _DIMENSIONS


def as_whole(part: Expression, whole: Expression, link: Expression) -> Expression | None:
    """A sum over a set, by sums over the whole range, in which the set is taken to lie."""
    term, index, members = part.args

    def over_all(term: Expression, index: Expression = index) -> Expression:
        return whole.with_args((term, index, *whole.args[2:]))

    exclusion = _EXCLUSION.fullmatch(members.text)
    if exclusion is None or exclusion["index"] != index.text:
        is_a_complement = members.op is Op.POW and members.args[1] == symbol("c")
        named = members.args[0] if is_a_complement else members
        if not _NAMED_SET.match(named.text):
            return None
        return over_all(product([(_outside if is_a_complement else _inside)(index, named), term]))
    other = symbol(exclusion["other"])
    if exclusion["sign"] == r"\notin":
        return over_all(product([_outside(index, other), term]))
    if not other.text.isalpha():
        return None
    # The reader could not tell whether the other letter is summed too.
    term = rewritten(term, {unknown(f"{other.text}[{HOLE}]", index): other}.get)
    if other in (*members.args, *free_symbols(link)):
        return difference(over_all(term), substitute(term, {index: other}))
    diagonal = over_all(substitute(term, {other: index}))
    return difference(over_all(over_all(term, other)), diagonal)


def _inside(index: Expression, members: Expression) -> Expression:
    membership = unknown(rf"{HOLE} \in {HOLE}", index, members)
    return function("Indicator", opaque_event(membership))


def _outside(index: Expression, members: Expression) -> Expression:
    return difference(ONE, _inside(index, members))


def sizes(link: Expression) -> Iterator[Expression]:
    """Inclusion and exclusion, for each union or difference of two sets that it measures."""
    for size in (x for x in walk(link) if x.text == SIZE and x.args[0].text in (_UNION, _LESS)):
        first, second = size.args[0].args
        a, b, both = (unknown(SIZE, x) for x in (first, second, unknown(_MEET, first, second)))
        whole = total([a, b]) if size.args[0].text == _UNION else a
        yield compare(size, "=", difference(whole, both))
