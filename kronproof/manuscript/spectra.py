"""What the extreme eigenvalues, the singular values and the norm of a matrix bound."""

import re
from collections.abc import Iterator
from itertools import permutations

from kronproof.syntax.tex.expression import (
    TWO,
    Expression,
    Op,
    compare,
    inner_pair,
    node,
    product,
    walk,
)

_EXTREME = re.compile(r"\\(?P<kind>lambda|sigma)_\{\\operatorname\{(?P<end>min|max)\}\}\(□\)")


def spectral_bounds(link: Expression) -> Iterator[Expression]:
    """On each quadratic form or image that the link has of the matrix."""
    parts = list(dict.fromkeys(walk(link, into_atoms=False)))
    for value in parts:
        if extreme := _EXTREME.fullmatch(value.text):
            sign = r"\le" if extreme["end"] == "max" else r"\ge"
            for part in parts:
                if extreme["kind"] == "lambda" and (vector := _of_a_form(part, value.args[0])):
                    square = node(Op.POW, node(Op.NORM, vector), TWO)
                    yield compare(part, sign, product([value, square]))
                elif extreme["kind"] == "sigma" and (vector := _of_an_image(part, value.args[0])):
                    yield compare(part, sign, product([value, part.with_args([vector])]))
    for norm in (x for x in parts if x.op is Op.NORM and x.args[0].is_atom):
        for power in (x for x in parts if x.op is Op.POW and x.args[0] == norm):
            is_natural = power.args[1].text in ("i", "j", "k", "n", "t")
            if is_natural and (raised := power.with_args((*norm.args, power.args[1]))) in parts:
                yield compare(norm.with_args([raised]), r"\le", power)


def _of_a_form(part: Expression, matrix: Expression) -> Expression | None:
    """The x of xᵀAx, or of ⟨x, Ax⟩."""
    if part.op is Op.MUL and part.args[0] == node(Op.TRANSPOSE, part.args[-1]):
        return part.args[-1] if product(part.args[1:-1]) == matrix else None
    pairs = permutations(inner_pair(part), 2)
    return next((x for x, image in pairs if _preimage(image, matrix) == x), None)


def _of_an_image(part: Expression, matrix: Expression) -> Expression | None:
    """The x of ‖Ax‖."""
    is_euclidean = part.op is Op.NORM and part.text in ("", "2")
    return _preimage(part.args[0], matrix) if is_euclidean else None


def _preimage(image: Expression, matrix: Expression) -> Expression | None:
    is_one = image.op is Op.MUL and product(image.args[:-1]) == matrix
    return image.args[-1] if is_one else None
