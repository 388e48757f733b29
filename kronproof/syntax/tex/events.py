"""Events: their unions, intersections and complements, and "there is" and "for all"."""

from collections.abc import Sequence
from dataclasses import replace

from kronproof.syntax.tex.conventions import CURLY, ROUND
from kronproof.syntax.tex.expression import (
    EVENT,
    HOLE,
    WHOLE,
    ZERO,
    Expression,
    Op,
    compare,
    function,
    node,
    unknown,
)
from kronproof.syntax.tex.indices import Read, indices_of, listed_range
from kronproof.syntax.tex.items import Item, Role, latex, split
from kronproof.syntax.tex.vocabulary import INTERVALS, RELATIONS

_QUANTIFIERS = {r"\exists": "Any", r"\bigcup": "Any", r"\forall": "All", r"\bigcap": "All"}
_COMPLEMENTS = ("c", "C", r"\complement")


def indicator(items: Sequence[Item], read: Read) -> Expression:
    return function("Indicator", _event([x for x in items if x.role is not Role.BREAK], read))


def _event(items: Sequence[Item], read: Read) -> Expression:
    """One that is no inequality, and has no parts, is that some unknown number is positive."""
    if items and (found := _quantified(items, read) or _joined(items, read)):
        return found
    if len(items) == 1 and latex(items[0].above or ()) in _COMPLEMENTS:
        return function("not", _event([replace(items[0], above=None)], read))
    if len(items) == 1 and items[0].text in (ROUND, CURLY) and not items[0].has_scripts:
        return _event(items[0].parts[0], read)
    if membership := _membership(items, read):
        return membership
    event = read(items)
    if event.op is Op.COMPARE and event.text == r"\ne":
        return function("not", opaque_event(event._replace(text="=")))
    parts = event.args if event.op is Op.AND else (event,)
    if all(part.op is Op.COMPARE and part.text not in ("=", r"\ne") for part in parts):
        return event
    return opaque_event(event)


def opaque_event(event: Expression) -> Expression:
    return compare(unknown(EVENT + HOLE, event), ">", ZERO)


def _membership(items: Sequence[Item], read: Read) -> Expression | None:
    """In an interval, or among the integers from one to another."""
    sides, signs = split(items, RELATIONS)
    if [x.mark for x in signs] not in ([r"\in"], [r"\notin"]) or len(sides[1]) != 1:
        return None
    member, (space,) = read(sides[0]), sides[1]
    ends = split(space.parts[0], ",")[0] if space.text in INTERVALS else []
    if space.text == CURLY and (limits := listed_range([space], read)):
        lower, member, upper = (function(WHOLE, x) for x in (limits[0], member, limits[1]))
        above = below = r"\le"
    elif len(ends) == 2 and space.text != ROUND and not space.has_scripts:
        (lower, upper), (above, below) = map(read, ends), INTERVALS[space.text]
    else:
        return None
    inside = node(Op.AND, compare(lower, above, member), compare(member, below, upper))
    return inside if signs[0].mark == r"\in" else function("not", inside)


def _joined(items: Sequence[Item], read: Read) -> Expression | None:
    """In `x \\in A \\cup B` the sign joins sets, and in `a, b > 0` the comma joins letters."""
    has_relations = bool(split(items, RELATIONS)[1])
    if any(item.mark in (*_QUANTIFIERS, ":", r"\dots") for item in items):
        return None
    for name, signs in (
        ("or", (r"\cup", r"\lor", r"\vee")),
        ("and", (r"\cap", r"\land", r"\wedge", ",")),
    ):
        parts = split([_as_a_sign(item) for item in items], signs)[0]
        are_events = all(
            part and (split(part, RELATIONS)[1] or not has_relations) for part in parts
        )
        if parts[1:] and are_events:
            events = (_event(part, read) for part in parts)
            return function(name, *events) if name == "or" else node(Op.AND, *events)
    return None


def _as_a_sign(item: Item) -> Item:
    sign = {"or": r"\lor", "and": r"\land"}.get(item.text) if item.role is Role.WORDS else None
    return replace(item, role=Role.MARK, text=sign) if sign and not item.parts else item


def _quantified(items: Sequence[Item], read: Read) -> Expression | None:
    first, *rest = items
    if first.mark not in _QUANTIFIERS:
        return None
    if first.below is None:
        (range_, *_), marks = split(rest, (":", ","))
        first, rest = replace(first, below=range_), rest[len(range_) + 1 :] if marks else []
    elif len(rest) != 1:
        return None
    indices = indices_of(first, read, ())
    if len(indices) != 1 or indices[0].partners or not rest:
        return None
    return indices[0].bind(_QUANTIFIERS[first.mark], _event(rest, read))
