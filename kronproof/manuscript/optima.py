"""What follows from a bound on an extremum, and from an argmin, an argmax or a projection."""

import re
from collections.abc import Iterator, Sequence
from itertools import pairwise

from kronproof.manuscript.chains import chains
from kronproof.manuscript.links import Fact
from kronproof.manuscript.recurrences import is_index
from kronproof.syntax.tex.conventions import Conventions
from kronproof.syntax.tex.expression import (
    Expression,
    Op,
    compare,
    difference,
    free_symbols,
    function,
    node,
    substitute,
    symbol,
    unknown,
    walk,
)
from kronproof.syntax.tex.grammar import Grammar
from kronproof.syntax.tex.items import Item
from kronproof.syntax.tex.vocabulary import DEFINING

_SIGNS = {r"\operatorname{argmin}": r"\le", r"\operatorname{argmax}": r"\ge"}
_RIVAL, _POINT = symbol(r"\mathsf{x}"), symbol(r"\mathsf{y}")  # no letter is read as these
_PROJECTION = re.compile(r"(\\Pi_\{□\}|\\operatorname\{[Pp]roj\}(_\{□\})?)[(\[]□[)\]]")


def optima(items: Sequence[Item], conventions: Conventions) -> Iterator[Fact]:
    """No rival does better than the point. That the rival is admitted is a guess."""
    if not any(item.text.startswith("arg") for item in items):
        return
    grammar = Grammar(conventions, items)
    for chain in (x for x in chains(items) if x.signs):
        sides = [*map(grammar.expression, chain.sides)]
        for sign, (_, choice) in zip(chain.signs, pairwise(sides), strict=True):
            if sign.mark not in ("=", r"\in", r"\equiv", *DEFINING):
                break
            point, order = sides[0], _SIGNS.get(choice.head)
            if order and choice.op is Op.OPERATOR and point.is_atom and point is not choice:
                objective, variable, *_ = choice.args
                # With two variables, the point is a pair.
                if variable in free_symbols(objective) and "," not in choice.text:
                    best, rival = (substitute(objective, {variable: x}) for x in (point, _RIVAL))
                    steps = (x for x in free_symbols(point) if x != point and is_index(x))
                    yield Fact(compare(best, order, rival), (_RIVAL, *steps), (_RIVAL,))


def termwise(fact: Fact) -> Iterator[Fact]:
    """What bounds a maximum bounds each term. That a term is among them is a guess."""
    _, relation, sides = fact.statement
    for (extremum, bound), is_left in ((sides, True), (sides[::-1], False)) if sides[1:] else ():
        for term, index, is_a_maximum in _terms(extremum):
            bounding = ("<", r"\le") if is_a_maximum == is_left else (">", r"\ge")
            if relation in ("=", *bounding) and index not in free_symbols(bound):
                statement = compare(term, r"\le" if is_a_maximum else r"\ge", bound)
                yield fact._replace(
                    statement=statement,
                    parameters=(*fact.parameters, index),
                    guessed=(*fact.guessed, index),
                )


def _terms(extremum: Expression) -> Iterator[tuple[Expression, Expression, bool]]:
    """Each with its index, and whether it is the term of a maximum."""
    op, text, args = extremum
    if op in (Op.OVER, Op.RANGE) and text in ("Max", "Min"):
        yield args[0], args[1], text == "Max"
    elif op is Op.NORM and text == r"\infty" and args[0].op is Op.SYMBOL:
        for form, index in (("(□)", _RIVAL), ("_{□}", symbol("i"))):
            yield function("Abs", unknown(args[0].text + form, index)), index, True


def projections(link: Expression, facts: Sequence[Fact]) -> Iterator[Fact]:
    """One onto a convex set brings two points no further apart. The rival may lie in it."""
    said = (link, *(fact.statement for fact in facts))
    for call in dict.fromkeys(x for x in walk(*said) if _PROJECTION.fullmatch(x.text)):
        start, end = (call.with_args((*call.args[:-1], x)) for x in (_POINT, _RIVAL))
        apart = node(Op.NORM, difference(_POINT, _RIVAL))
        for other in (end, _RIVAL):
            yield Fact(
                compare(node(Op.NORM, difference(start, other)), r"\le", apart), (_POINT, _RIVAL)
            )
