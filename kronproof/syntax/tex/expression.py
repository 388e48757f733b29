"""A formula as a tree. What is not understood is an atom: an unknown function of its parts."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterable, Iterator, Mapping
from enum import StrEnum, auto
from functools import lru_cache
from typing import NamedTuple

HOLE = "□"  # where an argument stands in the text of an atom


class Op(StrEnum):
    """What a node is. Each comment gives its text, if it has one, and then its arguments."""

    NUMBER = auto()  # the digits
    CONSTANT = auto()  # E, pi, oo, Zero or Identity
    ADD = auto()
    NEG = auto()
    MUL = auto()
    DIV = auto()
    POW = auto()
    FUNCTION = auto()  # its name in the claim language
    COMPARE = auto()  # the sign; the two sides
    AND = auto()
    TRANSPOSE = auto()
    NORM = auto()  # the subscript; the vector or matrix
    ENTROPY = auto()  # a call of H or MI, with holes; the variables
    MEAN = auto()  # the term, and an atom that names the law
    GIVEN = auto()  # a mean within a mean: the term, and a random atom for what is given
    MEASURE = auto()  # the term, and an atom that names the measure
    ORDER = auto()  # O, o, Theta or Omega; the rate

    # These bind their second argument in their first.
    RANGE = auto()  # its name, such as Sum, All or Integral; the term, the index and its limits
    OVER = auto()  # as a range; the term, the index and the set
    LIMIT = auto()  # the term, the variable and where it goes
    DERIVATIVE = auto()  # the term, the variable and the point
    OPERATOR = auto()  # an atom, such as a supremum; the term, the variable and the rest

    SYMBOL = auto()  # its LaTeX
    UNKNOWN = auto()  # its LaTeX, with holes
    RANDOM = auto()  # as an unknown, which depends on the outcome too
    UNREAD = auto()  # its LaTeX; the symbols in it


BINDERS = frozenset((Op.RANGE, Op.OVER, Op.LIMIT, Op.DERIVATIVE, Op.OPERATOR))
ATOMS = frozenset((Op.SYMBOL, Op.UNKNOWN, Op.RANDOM, Op.UNREAD, Op.OPERATOR, Op.ORDER))

_WITH_A_NAME = (BINDERS - ATOMS) | {Op.MEAN, Op.MEASURE}  # as their second argument
_NONNEGATIVE = (r"\lvert", r"\lVert", r"\mathbb{P}", r"\mathbb{H}", r"\mathbb{I}", "density")
_HEAD = re.compile(r"[^_^(\[]*")


class Expression(NamedTuple):
    """A node. Two that are written alike are equal."""

    op: Op
    text: str = ""
    args: tuple[Expression, ...] = ()

    @property
    def is_atom(self) -> bool:
        return self.op in ATOMS

    @property
    def is_nonnegative(self) -> bool:
        """Whether it is an atom whose notation gives its sign, such as the size of a set."""
        return self.is_atom and self.text.startswith(_NONNEGATIVE)

    @property
    def head(self) -> str:
        """The letter of an atom, with its fonts and accents."""
        return _head(self.text)

    @property
    def function(self) -> Expression | None:
        """The f of an unknown f(x)."""
        is_a_call = self.op is Op.UNKNOWN and len(self.args) == 1 and self.text.endswith("(□)")
        return symbol(self.text.removesuffix("(□)")) if is_a_call else None

    def with_args(self, args: Iterable[Expression]) -> Expression:
        return Expression(self.op, self.text, tuple(args))


@lru_cache(maxsize=1 << 12)
def _head(text: str) -> str:
    return _HEAD.findall(text)[0].strip()


def node(op: Op, *args: Expression) -> Expression:
    return Expression(op, "", args)


def number(value: int | str) -> Expression:
    return Expression(Op.NUMBER, str(value))


def symbol(text: str) -> Expression:
    return Expression(Op.SYMBOL, text)


def unknown(text: str, *args: Expression) -> Expression:
    return Expression(Op.UNKNOWN, text, args) if args else symbol(text)


def function(name: str, *args: Expression) -> Expression:
    return Expression(Op.FUNCTION, name, args)


def compare(left: Expression, sign: str, right: Expression) -> Expression:
    return Expression(Op.COMPARE, sign, (left, right))


ZERO, ONE, TWO = number(0), number(1), number(2)
INFINITY, EULER, PI = (Expression(Op.CONSTANT, name) for name in ("oo", "E", "pi"))
ZERO_VECTOR, IDENTITY = (Expression(Op.CONSTANT, name) for name in ("Zero", "Identity"))
DUMMIES = tuple(symbol(rf"\mathsf{{{x}}}") for x in "xyz")  # no letter is read as these
EVENT = r"\text{event }"  # starts an atom that is positive where an event occurs
WHOLE = "whole"  # a function that changes nothing, and shows its argument to be an integer
EVERY = r"\text{all }"  # starts the set of a sum that names none
POINT = r"\bullet"  # the variable of an integral over a measure


def total(terms: Iterable[Expression]) -> Expression:
    return _joined(Op.ADD, terms, ZERO)


def difference(first: Expression, second: Expression) -> Expression:
    return node(Op.ADD, first, node(Op.NEG, second))


def product(factors: Iterable[Expression]) -> Expression:
    return _joined(Op.MUL, factors, ONE)


def _joined(op: Op, parts: Iterable[Expression], unit: Expression) -> Expression:
    args = tuple(parts)
    return Expression(op, "", args) if len(args) > 1 else args[0] if args else unit


def inner_pair(expression: Expression) -> tuple[Expression, ...]:
    """The x and the y of ⟨x, y⟩ or of xᵀy, and nothing of any other."""
    op, text, args = expression
    if op is Op.MUL and len(args) == 2 and args[0].op is Op.TRANSPOSE:
        return args[0].args[0], args[1]
    return args if op is Op.FUNCTION and text == "inner" else ()


def is_a_condition(expression: Expression) -> bool:
    is_logical = not expression.is_atom and expression.text in ("or", "not", "Any", "All")
    return is_logical or expression.op in (Op.COMPARE, Op.AND)


def walk(*expressions: Expression, into_atoms: bool = True) -> Iterator[Expression]:
    """Each node, before its arguments."""
    waiting = list(reversed(expressions))
    while waiting:
        yield (expression := waiting.pop())
        if into_atoms or expression.op not in ATOMS:
            waiting += reversed(expression.args)


def atoms(*expressions: Expression) -> list[Expression]:
    """The quantities that arithmetic sees, each once. Indices are not among them."""
    parts = list(walk(*expressions, into_atoms=False))
    indices = {part.args[1] for part in parts if part.op in _WITH_A_NAME}
    return [x for x in dict.fromkeys(parts) if x.op in ATOMS and x not in indices]


@lru_cache(maxsize=1 << 14)
def free_symbols(expression: Expression) -> tuple[Expression, ...]:
    if expression.op is Op.SYMBOL:
        return (expression,)
    parts = [free_symbols(arg) for arg in expression.args]
    if expression.op in BINDERS:
        parts[:2] = [tuple(x for x in parts[0] if x != expression.args[1])]
    return tuple(dict.fromkeys(x for part in parts for x in part))


def rewritten(
    expression: Expression, rule: Callable[[Expression], Expression | None]
) -> Expression:
    """With each outermost part that the rule answers for replaced by its answer."""
    if (answer := rule(expression)) is not None:
        return answer
    if not expression.args:
        return expression
    return expression.with_args([rewritten(arg, rule) for arg in expression.args])


def substitute(expression: Expression, values: Mapping[Expression, Expression]) -> Expression:
    """Replace free symbols. An index that would capture a value's symbol is renamed."""

    def rule(part: Expression) -> Expression | None:
        if part.op not in BINDERS:
            return values.get(part) if part.op is Op.SYMBOL else None
        body, index, *rest = part.args
        inner = {x: values[x] for x in free_symbols(body) if x in values and x != index}
        if any(index in free_symbols(value) for value in inner.values()):
            inner[index] = symbol(f"{index.text}'")
        outer = (substitute(arg, values) for arg in rest)
        return part.with_args((substitute(body, inner), inner.get(index, index), *outer))

    return rewritten(expression, rule) if values else expression


def filled(text: str, parts: Iterable[str]) -> str:
    """The text with these in its holes."""
    remaining = iter(parts)
    return re.sub(HOLE, lambda _: next(remaining, HOLE), text)
