"""What a set or an adjective says of the values that a letter takes."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace

from kronproof.manuscript.chains import Chain
from kronproof.manuscript.links import Fact
from kronproof.syntax.tex.conventions import CURLY, Conventions, Shape, shape_by_case
from kronproof.syntax.tex.expression import (
    DUMMIES,
    HOLE,
    IDENTITY,
    ONE,
    TWO,
    ZERO,
    Expression,
    Op,
    compare,
    node,
    product,
    symbol,
    unknown,
)
from kronproof.syntax.tex.grammar import Grammar
from kronproof.syntax.tex.items import Item, Role, latex, split
from kronproof.syntax.tex.vocabulary import INTERVALS

_NOUNS = {"matrix": Shape.MATRIX, "matrices": Shape.MATRIX, "vector": Shape.VECTOR}
_NOUNS |= {"vectors": Shape.VECTOR, "scalar": Shape.NUMBER}
_SIGNS = {"positive": ">", "nonnegative": r"\ge", "negative": "<"}
_ORDERS = {"definite": r"\succ", "semidefinite": r"\succeq", "psd": r"\succeq"}
_SPACE = re.compile(r"\\math(?:bb|bf)\{([RNZ])\}(?:_\{(.*?)\})?(?:\^\{(.*)\})?")
_BITS, _TWO_SIGNS = re.compile("0 , 1"), re.compile(r"\\pm 1|- 1 , (\+ )?1|(\+ )?1 , - 1")


def described(
    items: Sequence[Item], words: Sequence[str], conventions: Conventions
) -> Iterator[Expression]:
    """Note the type that the words give a lone letter, and return what else they say of it."""
    if len(items) != 1 or items[0].role is not Role.SYMBOL:
        return
    name, letter = items[0].text, Grammar(conventions).expression(items)
    orders = [_ORDERS[word] for word in words if word in _ORDERS and "negative" not in words]
    is_a_matrix = shape_by_case(name) is Shape.MATRIX and not {"set", "function"} & {*words}
    for word in words:
        if word in _NOUNS and letter.is_atom:
            conventions.shapes[name] = _NOUNS[word]
        elif word in ("integer", "integers"):
            conventions.integers.add(letter.text)
    if orders and is_a_matrix:
        yield compare(letter, orders[0], ZERO)
    elif is_a_matrix and "symmetric" in words and "matrix" in words:
        yield compare(node(Op.TRANSPOSE, letter), "=", letter)
    elif is_a_matrix and "orthogonal" in words and "matrix" in words:
        yield compare(product([node(Op.TRANSPOSE, letter), letter]), "=", IDENTITY)
    elif {"unit", "vector"} <= {*words}:
        yield compare(node(Op.NORM, letter), "=", ONE)
    elif conventions.shape(name) is Shape.NUMBER and not {*_ORDERS} & {*words}:
        yield from (compare(letter, _SIGNS[word], ZERO) for word in words if word in _SIGNS)


def membership(chain: Chain, grammar: Grammar) -> list[Expression]:
    """Note the type that `x \\in S` gives, and return the bounds that it gives."""
    if [sign.mark for sign in chain.signs[-1:]] != [r"\in"] or len(chain.sides[-1]) != 1:
        return []
    member, (space,) = grammar.expression(chain.sides[0]), chain.sides[-1]
    if member.is_atom and space.text == r"\mathbb{C}":
        grammar.conventions.complex.add(member.head)
    if space.parts and len(space.above or ()) == 1 and member.op is Op.SYMBOL:  # a cube
        entry = unknown(f"{member.text}_{{{HOLE}}}", symbol("i"))
        return _bounds(entry, replace(space, above=None), grammar)
    if member.is_atom and (match := _SPACE.fullmatch(space.latex())):
        if (above := match[3] or "") not in ("", "+", "*"):
            shape = Shape.MATRIX if r"\times" in above else Shape.VECTOR
            grammar.conventions.shapes[member.head] = shape
        elif match[1] != "R":
            grammar.conventions.integers.add(member.text)
    return _bounds(member, space, grammar)


def codomain(items: Sequence[Item], conventions: Conventions) -> Iterator[Fact]:
    """The bounds on each value that `f : X \\to [0, 1]` gives."""
    parts, signs = split(items, (":", r"\to"))
    if [x.mark for x in signs] != [":", r"\to"] or len(parts[0]) != 1 or len(parts[2]) != 1:
        return
    if any(item.text in INTERVALS for item in parts[1]):
        return  # a formula may be used beyond it
    grammar, arguments = Grammar(conventions), DUMMIES[: len(split(parts[1], [r"\times"])[0])]
    if (name := grammar.expression(parts[0])).is_atom:
        call = unknown(f"{name.text}({', '.join(HOLE * len(arguments))})", *name.args, *arguments)
        yield from (Fact(bound, arguments) for bound in _bounds(call, parts[2][0], grammar))


def _bounds(member: Expression, space: Item, grammar: Grammar) -> list[Expression]:
    if space.text in INTERVALS and not space.has_scripts:
        ends, _ = split(space.parts[0], ",")
        if len(ends) != 2 or (
            space.text == "(#)" and not any(x[:1] and x[0].role is Role.NUMBER for x in ends)
        ):
            return []
        (lower, upper), (above, below) = map(grammar.expression, ends), INTERVALS[space.text]
        bounds = [compare(lower, above, member), compare(member, below, upper)]
        return [x for x, end in zip(bounds, ends, strict=True) if r"\infty" not in latex(end)]
    if space.text == CURLY and not space.has_scripts:
        square, listed = node(Op.POW, member, TWO), latex(space.parts[0])
        if _BITS.fullmatch(listed):
            return [compare(square, "=", member)]
        return [compare(square, "=", ONE)] if _TWO_SIGNS.fullmatch(listed) else []
    if not (member.is_atom and (match := _SPACE.fullmatch(space.latex()))):
        return []
    field, below, above = match.groups("")
    marks = {below, above}
    if above not in ("", "+", "*"):
        return []
    if marks & {"+ +", "> 0"} or {"*", "+"} == marks or (field == "N" and marks & {"*", "+"}):
        return [compare(member, ">", ZERO)]
    return [compare(member, r"\ge", ZERO)] if field == "N" or marks & {"+", r"\ge 0"} else []
