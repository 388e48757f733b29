"""Norms and functions of matrices, in the forms that the claim language has."""

from collections.abc import Mapping, Sequence

from kronproof.syntax.tex.conventions import Shape
from kronproof.syntax.tex.expression import (
    IDENTITY,
    ONE,
    POINT,
    TWO,
    Expression,
    Op,
    free_symbols,
    function,
    node,
    product,
    rewritten,
    substitute,
    symbol,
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

_HALF, _MINUS_ONE = node(Op.DIV, ONE, TWO), node(Op.NEG, ONE)
_MINUS_HALF = (node(Op.NEG, _HALF), node(Op.DIV, _MINUS_ONE, TWO))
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
    # The claim language integrates only numbers, but it has the mean of an array.
    integrals = (x for x in walk(*conditions) if x.op is Op.RANGE and x.text == "Integral")
    of_arrays = {x.args[1:] for x in integrals if shapes.of(x) is not Shape.NUMBER}
    has_inner = any(x.text == "inner" for x in walk(*conditions))

    def rule(part: Expression) -> Expression | None:
        op, text, args = part
        shape = shapes.of(args[0]) if args else Shape.NUMBER
        if op is Op.NORM and (shape is Shape.NUMBER or not _is_known(text, shape)):
            inside = rewritten(args[0], rule)
            if is_any_norm and shape in _UNIVERSAL:
                return Expression(op, _UNIVERSAL[shape], (inside,))
            return unknown(rf"\lVert □ \rVert_{{{text}}}", inside)
        if op is Op.RANGE and text == "Integral" and args[1:] in of_arrays:
            term = substitute(rewritten(args[0], rule), {args[1]: symbol(POINT)})
            lower, upper = map(to_latex, args[2:])
            law = unknown(
                rf"\int_{{{lower}}}^{{{upper}}} d", *free_symbols(node(Op.ADD, *args[2:]))
            )
            return node(Op.MEASURE, term, law)
        if op is Op.FUNCTION and text == "Abs" and shape is Shape.VECTOR and has_inner:
            return node(Op.NORM, rewritten(args[0], rule))
        arrays = [x for x in args if shapes.of(x) is not Shape.NUMBER] if op is Op.MUL else []
        if arrays and (fewer := _cancelled(args)) != [*args]:
            return rewritten(product(fewer), rule)
        if [*map(shapes.of, arrays)] == [Shape.VECTOR] * 2:
            numbers = [x for x in args if x not in arrays]
            return rewritten(product([*numbers, function("inner", *arrays)]), rule)
        if shape is not Shape.MATRIX:
            return None
        if op is Op.POW and args[1] in (_HALF, *_MINUS_HALF) and args[0].is_atom:
            root = function("sqrtm", args[0])
            return root if args[1] == _HALF else node(Op.POW, root, _MINUS_ONE)
        is_plain = op is Op.POW and is_whole(args[1], ())
        is_plain = is_plain and (args[1].op is Op.NUMBER or args[0].op is not Op.MUL)
        if (op is Op.POW and not is_plain) or (op is Op.FUNCTION and text in OF_MATRICES):
            return unknown(f"{MATRIX_ATOM}{{{to_latex(part)}}}", *free_symbols(part))
        return None

    return [rewritten(condition, rule) for condition in conditions]


def _cancelled(factors: Sequence[Expression]) -> list[Expression]:
    """Without a product that stands beside its inverse."""
    for position, factor in enumerate(factors):
        if factor.op is Op.POW and factor.args[0].op is Op.MUL and factor.args[1] == _MINUS_ONE:
            inverted = factor.args[0].args
            before, after = factors[:position], factors[position + 1 :]
            if tuple(after[: len(inverted)]) == inverted:
                return [*before, IDENTITY, *after[len(inverted) :]]
            if tuple(before[-len(inverted) :]) == inverted:
                return [*before[: -len(inverted)], IDENTITY, *after]
    return list(factors)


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
