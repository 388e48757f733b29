"""How far to the right a sum, an integral or a mean reaches."""

from __future__ import annotations

from collections import deque
from collections.abc import Collection, Sequence
from dataclasses import replace

from kronproof.syntax.tex import vocabulary as known
from kronproof.syntax.tex.conventions import ROUND
from kronproof.syntax.tex.expression import (
    Expression,
    symbol,
)
from kronproof.syntax.tex.indices import (
    symbols_in,
)
from kronproof.syntax.tex.items import Item, Role, latex


def continues_into(term: Sequence[Item], later: Sequence[list[Item]]) -> bool:
    """Whether an integral or a sum that is open in this term takes in the next term too."""
    if sum(x.mark == r"\int" for x in term) > len(differentials(term)):
        for other in later:
            if any(x.mark == r"\int" for x in other):
                break
            if differentials(other):
                return True
    binding = [
        x for x in term if x.mark == r"\sum" or (x.role is Role.NAME and x.text in known.EXTREMES)
    ]
    indices = {x for operator in binding for x in _indices_under(operator)}
    scripted = {x.text for operator in binding for x in operator.below or () if x.below}
    return bool(indices & unbound(_without_iterates(later[0], scripted)))


def _indices_under(operator: Item) -> Sequence[Expression]:
    """The first letter, or each one of a pair such as `(i, j)`."""
    below = operator.below or ()
    return symbols_in(below[:1]) if below and below[0].text == ROUND else symbols_in(below)[:1]


def _without_iterates(items: Sequence[Item], kept: Collection[str]) -> list[Item]:
    """With each `w_t` as a name: unlike `w_i`, it is no part of a variable w."""
    found: list[Item] = []
    for item in items:
        is_iterate = item.role is Role.SYMBOL and latex(item.below or ())[:1] not in ("", "i", "j")
        parts = [_without_iterates(part, kept) for part in item.parts]
        role = Role.NAME if is_iterate and item.text not in kept else item.role
        found.append(replace(item, role=role, parts=parts))
    return found


def unbound(items: Sequence[Item]) -> set[Expression]:
    """The symbols of the items, less those that stand first under an operator."""
    found: set[Expression] = set()
    for item in reversed(items):
        found.update(*map(unbound, item.nested))
        if item.mark in known.LARGE_OPERATORS or item.text in known.EXTREMES:
            found -= {symbol(x.text) for x in item.below or ()}
        elif item.role is Role.SYMBOL:
            found.add(symbol(item.text))
    return found


def drained(rest: deque[Item]) -> list[Item]:
    items = list(rest)
    rest.clear()
    return items


def factors_with(indices: Sequence[Expression], rest: deque[Item]) -> list[Item]:
    """The rest of the term, up to a dot or an operator after which no index occurs."""
    items = [rest.popleft()]
    while rest:
        is_gap = rest[0].mark in known.PRODUCT_SIGNS or rest[0].mark in known.LARGE_OPERATORS
        if (is_gap or rest[0].text in known.EXTREMES) and not {*indices} & unbound(rest):
            break
        items.append(rest.popleft())
    return items


def until_another_mean(rest: deque[Item]) -> list[Item]:
    items = [rest.popleft()]
    while rest and rest[0].text != r"\mathbb{E}" and rest[0].mark not in ("/", "+", "-"):
        items.append(rest.popleft())
    return items


def differentials(items: Sequence[Item]) -> list[tuple[int, int]]:
    """Where each of `dx`, `d\\mu(x)` and `\\mu(dx)` starts and ends."""
    spans = []
    for n, item in enumerate(items[:-1]):
        following = items[n + 1]
        is_last = following.text == ROUND and n + 2 == len(items) and len(following.parts[0]) > 1
        is_named = following.role in (Role.SYMBOL, Role.NAME) or is_last
        if item.text in ("d", r"\partial") and not item.has_scripts and is_named:
            is_called = [x.text for x in items[n + 2 : n + 3]] == [ROUND]
            spans.append((n, n + 2 + is_called))
        elif following.text == ROUND and [x.text for x in following.parts[0][:-1]] == ["d"]:
            spans.append((n, n + 2))
    return spans
