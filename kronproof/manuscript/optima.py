"""What follows from a bound on an extremum, and from an argmin, an argmax or a projection."""

import re
from collections.abc import Iterator, Sequence
from itertools import pairwise

from kronproof.manuscript.chains import chains
from kronproof.manuscript.links import Fact
from kronproof.manuscript.recurrences import is_index
from kronproof.syntax.tex.conventions import Conventions
from kronproof.syntax.tex.expression import (
    DUMMIES,
    EVERY,
    Expression,
    Op,
    atoms,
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
_RIVAL, _POINT = DUMMIES[:2]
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
                # With two variables the point is a pair, and an excluded rival may do better.
                if variable in free_symbols(objective) and not re.search(r",|\\ne", choice.text):
                    best, rival = (substitute(objective, {variable: x}) for x in (point, _RIVAL))
                    steps = (x for x in free_symbols(point) if x != point and is_index(x))
                    yield Fact(compare(best, order, rival), (_RIVAL, *steps), (_RIVAL,))


def termwise(fact: Fact) -> Iterator[Fact]:
    """What bounds a maximum bounds each term."""
    _, relation, sides = fact.statement
    for (extremum, bound), is_left in ((sides, True), (sides[::-1], False)) if sides[1:] else ():
        op, name, args = _as_an_extremum(extremum)
        if op not in (Op.OVER, Op.RANGE) or name not in ("Max", "Min"):
            continue
        (term, index, *extent), sign = args, r"\le" if name == "Max" else r"\ge"
        bounding = ("<", r"\le") if (name == "Max") == is_left else (">", r"\ge")
        if relation in ("=", *bounding) and index not in free_symbols(bound):
            each = compare(term, sign, bound)
            if extent[0].text.startswith(EVERY):
                yield fact._replace(statement=each, parameters=(*fact.parameters, index))
            else:
                yield fact._replace(statement=Expression(op, "All", (each, index, *extent)))


def _as_an_extremum(side: Expression) -> Expression:
    """The sup norm of a function is the largest size of its values."""
    if side.op is not Op.NORM or side.text != r"\infty" or side.args[0].op is not Op.SYMBOL:
        return side
    value = function("Abs", unknown(f"{side.args[0].text}(□)", _RIVAL))
    return Expression(Op.OVER, "Max", (value, _RIVAL, symbol(EVERY)))


def projections(link: Expression, facts: Sequence[Fact]) -> Iterator[Fact]:
    """One onto a convex set brings two points no further apart. A starred point lies in the set."""
    said = (link, *(fact.statement for fact in facts))
    for call in dict.fromkeys(x for x in walk(*said) if _PROJECTION.fullmatch(x.text)):
        start, end = (call.with_args((*call.args[:-1], x)) for x in (_POINT, _RIVAL))
        members = [(x, x) for x in atoms(link) if is_starred(x)]
        for point, image in ((_RIVAL, end), *members):
            after, before = (
                node(Op.NORM, difference(*x)) for x in ((start, image), (_POINT, point))
            )
            yield Fact(compare(after, r"\le", before), (_POINT, _RIVAL))


def is_starred(point: Expression) -> bool:
    return point.text.endswith(("_{*}", "^{*}"))
