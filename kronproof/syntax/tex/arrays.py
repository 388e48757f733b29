"""Norms and functions of matrices, in the forms that the claim language has."""

from collections.abc import Mapping, Sequence

from kronproof.syntax.tex.conventions import Shape
from kronproof.syntax.tex.expression import (
    ONE,
    TWO,
    Expression,
    Op,
    free_symbols,
    function,
    node,
    rewritten,
    unknown,
    walk,
)
from kronproof.syntax.tex.printing import to_latex
from kronproof.syntax.tex.quantities import is_whole
from kronproof.syntax.tex.shapes import (
    MATRIX_ATOM,
    MATRIX_NORMS,
    OF_MATRICES,
    STANDARD_NORMS,
    Shapes,
)

_HALF = node(Op.DIV, ONE, TWO)
_MINUS_HALF = (node(Op.NEG, _HALF), node(Op.DIV, node(Op.NEG, ONE), TWO))
# Each normed space lies in one with the first of these, which is the second on diagonal matrices.
_UNIVERSAL = {Shape.VECTOR: r"\infty", Shape.MATRIX: "op"}


def with_known_arrays(
    conditions: Sequence[Expression], letters: Mapping[str, Shape]
) -> list[Expression]:
    """With an atom for each that it lacks. The inverse of a product is one, as its factors need
    not be square.
    """
    shapes = Shapes(conditions, letters)
    is_any_norm = has_one_norm_only(conditions, shapes)

    def rule(part: Expression) -> Expression | None:
        op, text, args = part
        shape = shapes.of(args[0]) if args else Shape.NUMBER
        if op is Op.NORM and (shape is Shape.NUMBER or not _is_known(text, shape)):
            inside = rewritten(args[0], rule)
            if is_any_norm and shape in _UNIVERSAL:
                return Expression(op, _UNIVERSAL[shape], (inside,))
            return unknown(rf"\lVert □ \rVert_{{{text}}}", inside)
        if shape is not Shape.MATRIX:
            return None
        if op is Op.POW and args[1] in (_HALF, *_MINUS_HALF) and args[0].is_atom:
            root = function("sqrtm", args[0])
            return root if args[1] == _HALF else node(Op.POW, root, node(Op.NEG, ONE))
        is_plain = op is Op.POW and is_whole(args[1], ())
        is_plain = is_plain and (args[1].op is Op.NUMBER or args[0].op is not Op.MUL)
        if (op is Op.POW and not is_plain) or (op is Op.FUNCTION and text in OF_MATRICES):
            return unknown(f"{MATRIX_ATOM}{{{to_latex(part)}}}", *free_symbols(part))
        return None

    return [rewritten(condition, rule) for condition in conditions]


def _is_known(norm: str, shape: Shape) -> bool:
    return norm in (MATRIX_NORMS if shape is Shape.MATRIX else STANDARD_NORMS)


def has_one_norm_only(conditions: Sequence[Expression], shapes: Shapes) -> bool:
    """Whether arrays are only added, scaled and measured in one norm, so that any norm will do."""
    parts = list(walk(*conditions, into_atoms=False))

    def does_more(part: Expression) -> bool:
        arrays = sum(shapes.of(arg) is not Shape.NUMBER for arg in part.args)
        if part.op is Op.MUL:
            return arrays > 1
        return bool(arrays) and part.op in (Op.POW, Op.FUNCTION, Op.TRANSPOSE)

    return len({x.text for x in parts if x.op is Op.NORM}) == 1 and not any(map(does_more, parts))
