"""The inequalities that an author grants in calling a function convex, smooth or Lipschitz."""

import re
from collections.abc import Iterator, Sequence

from kronproof.manuscript.links import Fact
from kronproof.manuscript.recurrences import is_index
from kronproof.syntax.tex.conventions import Conventions
from kronproof.syntax.tex.expression import (
    DUMMIES,
    TWO,
    Expression,
    Op,
    compare,
    difference,
    function,
    node,
    product,
    total,
    unknown,
)
from kronproof.syntax.tex.grammar import Grammar
from kronproof.syntax.tex.items import Item, Role, split
from kronproof.syntax.tex.vocabulary import CURVATURES

_X, _Y = DUMMIES[:2]

# In a sentence, $ and a number stand for the formula with that number.
_QUALITY = (
    r"(?:\$\d+ (?:strong(?:ly)? convex(?:ity)?|gradient lipschitz|(?:lipschitz )?smooth(?:ness)?"
    r"|lipschitz(?:ness)?(?! (?:continuous )?(?:grad|hess|deriv|smooth|in|with|w)))"
    r"|(?:strictly )?(?:convex|concave)|convexity|concavity|continuity|differentiable|twice"
    r"|continuous(?:ly)?|and|,)"
)
_QUALITIES = rf"(?P<qualities>(?: {_QUALITY})+)"
_PATTERNS = (
    re.compile(
        rf"(?P<names>\$\d+(?: and \$\d+)?) (?:be|is|are)(?: an?)?{_QUALITIES}"
        r"(?! (?:set|subset|cone|body|hull))"
    ),
    re.compile(rf"\b(?:an?|any){_QUALITIES} function (?P<names>\$\d+)"),
    re.compile(rf"\b(?:by|from|using|uses?|to)(?: the)?{_QUALITIES} of (?P<names>\$\d+)"),
)


def granted(
    words: str, formulas: Sequence[Sequence[Item]], conventions: Conventions
) -> Iterator[Fact]:
    """From words such as "$0 is convex and $1 smooth". The gradient is taken to exist."""
    grammar = Grammar(conventions)
    for match in (found for pattern in _PATTERNS for found in pattern.finditer(words)):
        for number in re.findall(r"\d+", match["names"]):
            name = split(formulas[int(number)], ":")[0][0]
            if len(name) == 1 and name[0].role is Role.SYMBOL and not name[0].above:
                letter = grammar.expression(name)
                if letter.is_atom:
                    yield from _inequalities(letter, match["qualities"], formulas, grammar)


def _inequalities(
    letter: Expression, qualities: str, formulas: Sequence[Sequence[Item]], grammar: Grammar
) -> Iterator[Fact]:
    """What holds of `f_t` holds for each t."""
    free = (_X, _Y, *(x for x in letter.args if x.op is Op.SYMBOL and is_index(x)))
    step, call = difference(_Y, _X), f"{letter.text}(□)"
    slope, other_slope = (unknown(rf"\nabla {call}", *letter.args, point) for point in (_X, _Y))
    start, end = (unknown(call, *letter.args, point) for point in (_X, _Y))
    tangent = [start, function("inner", slope, step)]

    def curved(constant: Expression) -> Expression:
        square = node(Op.POW, node(Op.NORM, step), TWO)
        return total([*tangent, product([node(Op.DIV, constant, TWO), square])])

    for curvature, sign in zip(CURVATURES, (r"\ge", r"\le"), strict=True):
        if curvature[:-1] in qualities and start.function:
            yield Fact(function(curvature, start), free)
        if curvature[:-1] in qualities and "strong" not in qualities:
            yield Fact(compare(end, sign, total(tangent)), free)
    for number, word in re.findall(
        r"\$(\d+) (?:lipschitz )?(strong|gradient|smooth|lip)", qualities
    ):
        constant = grammar.expression(formulas[int(number)])
        distance = product([constant, node(Op.NORM, step)])
        if word == "lip":
            change = function("Abs", difference(end, start))
            yield Fact(compare(change, r"\le", distance), free)
            continue
        yield Fact(compare(end, r"\ge" if word == "strong" else r"\le", curved(constant)), free)
        if word != "strong":
            change = node(Op.NORM, difference(other_slope, slope))
            yield Fact(compare(change, r"\le", distance), free)
