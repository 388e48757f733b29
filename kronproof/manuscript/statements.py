"""The comparisons that a formula makes."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import pairwise
from typing import NamedTuple

from kronproof.manuscript.chains import Chain, chains
from kronproof.manuscript.links import Source
from kronproof.manuscript.values import membership
from kronproof.syntax.tex.conventions import ROUND, Topic
from kronproof.syntax.tex.expression import Expression, Op, compare
from kronproof.syntax.tex.fences import ABSOLUTE, NORM
from kronproof.syntax.tex.grammar import Grammar
from kronproof.syntax.tex.items import Item, Role
from kronproof.syntax.tex.vocabulary import COMPARISONS, DEFINING, LINKING, MATRIX_ORDERS, RELATIONS

_RISING, _FALLING = {"=", r"\le", "<"}, {"=", r"\ge", ">"}


class Comparison(NamedTuple):
    """One link of a chain. If its sign defines, the left side is what is defined."""

    statement: Expression
    source: Source
    first_line: int
    defines: bool
    left_items: Sequence[Item] = ()

    @property
    def is_exact(self) -> bool:
        return self.statement.text in (*COMPARISONS, *MATRIX_ORDERS)

    @property
    def unread(self) -> Expression | None:
        """A side that is wholly not understood."""
        return next((side for side in self.statement.args if side.op is Op.UNREAD), None)


def comparisons(chain: Chain, grammar: Grammar) -> Iterator[Comparison]:
    sides = pairwise([(items, grammar.expression(items)) for items in chain.sides])
    for sign, ((before, left), (after, right)) in zip(chain.signs, sides, strict=True):
        if sign.mark not in LINKING:
            continue
        file, line = sign.first.file, sign.first.line
        lines = [
            x.line for item in (*before, *after) for x in (item.first, item.last) if x.file == file
        ]
        may_name = sign.latex() == r"\equiv" and Topic.CONGRUENCE not in grammar.conventions.topics
        mark = ":=" if may_name and _is_a_naming(left, right) else sign.mark
        if mark == "=:" or (mark == ":=" and right.is_atom and not left.is_atom):
            left, right = right, left
        statement = compare(left, "=" if mark in DEFINING else mark, right)
        is_a_letter = statement.text == "=" and left.op is Op.SYMBOL
        if is_a_letter and grammar.conventions.has_complex(right):
            grammar.conventions.complex.add(left.head)
        source = Source(file, line, max([line, *lines]))
        yield Comparison(statement, source, min([line, *lines]), mark in DEFINING, before)


def _is_a_naming(left: Expression, right: Expression) -> bool:
    """Whether one side is a name, and the other a formula."""
    return any(a.is_atom and b.args for a, b in ((left, right), (right, left)))


def ends(links: Sequence[Comparison]) -> Expression | None:
    """What a chain of several links says of its first and its last side."""
    statements = [link.statement for link in links]
    if len(links) < 2 or any(a.args[1] != b.args[0] for a, b in pairwise(statements)):
        return None
    signs = {statement.text for statement in statements}
    sign = (
        "="
        if signs == {"="}
        else r"\le"
        if signs <= _RISING
        else r"\ge"
        if signs <= _FALLING
        else ""
    )
    return compare(statements[0].args[0], sign, statements[-1].args[1]) if sign else None


def remarks(items: Sequence[Item], grammar: Grammar) -> Iterator[Comparison]:
    """What a formula within a sentence says. In `a, b > 0` the relation is each letter's."""
    found = chains(items)
    if any(side[:1] and side[0].mark == r"\dots" for chain in found for side in chain.sides):
        return  # as in i = 1, ..., n
    if any(x.signs and _is_a_number(y) for x, y in pairwise(found)) and not found[-1].signs:
        return  # as in k = 0, 1
    waiting: list[list[Item]] = []
    for chain in found:
        if not chain.signs:
            if not waiting and chain is not found[0]:
                return
            waiting += filter(_is_one_quantity, chain.sides)
            continue
        for first in (*waiting, chain.sides[0]):
            yield from conditions(replace(chain, sides=[first, *chain.sides[1:]]), grammar)
        waiting = []


def _is_a_number(chain: Chain) -> bool:
    return not chain.signs and [x.role for x in chain.sides[0][-1:]] == [Role.NUMBER]


def _is_one_quantity(side: Sequence[Item]) -> bool:
    """A letter, a call, or what stands between bars."""
    texts = [item.text for item in side]
    is_a_letter = bool(side) and side[0].role is Role.SYMBOL and texts[1:] in ([], [ROUND])
    return is_a_letter or texts in ([NORM], [ABSOLUTE])


def braces(items: Sequence[Item], grammar: Grammar) -> Iterator[Comparison]:
    """What is said at each brace: a relation such as `\\le 1`, or a name for what it spans."""
    for item in items:
        for part in item.nested:
            yield from braces(part, grammar)
        spanned, label = item.brace or ([], [])
        if not label or any(x.mark in (r"\dots", *RELATIONS) for x in spanned):
            continue
        if label[0].mark in RELATIONS:
            sign = replace(label[0], text="=:") if label[0].mark == ":=" else label[0]
            yield from remarks([*spanned, sign, *label[1:]], grammar)
        elif label[0].role is Role.SYMBOL and grammar.expression(label).is_atom:
            sign = Item(Role.MARK, "=:", label[0].first, label[0].first)
            yield from remarks([*spanned, sign, *label], grammar)


def conditions(chain: Chain, grammar: Grammar) -> Iterator[Comparison]:
    """The comparisons that a proof can use, and the bounds that a membership gives."""
    if not chain.signs:
        return
    links = [x for x in comparisons(chain, grammar) if x.is_exact and not x.unread]
    yield from links
    whole = ends(links) if any(link.statement.text == "=" for link in links) else None
    sign = chain.signs[0].first
    source = Source(sign.file, sign.line, sign.line)
    for statement in (*filter(None, [whole]), *membership(chain, grammar)):
        yield Comparison(statement, source, sign.line, False)
