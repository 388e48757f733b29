"""Which atoms are vectors and which are matrices, from their fonts and from how they are used."""

import re
from collections.abc import Iterator, Mapping, Sequence

from kronproof.syntax.tex.conventions import Conventions, Shape, bare_letter, shape_by_case
from kronproof.syntax.tex.expression import (
    ZERO,
    ZERO_VECTOR,
    Expression,
    Op,
    atoms,
    rewritten,
    walk,
)
from kronproof.syntax.tex.quantities import COUNTER
from kronproof.syntax.tex.vocabulary import MATRIX_ORDERS

MATRIX_ATOM = r"\mathord"  # starts an atom that stands for a function of a matrix

MATRIX_NORMS = {"": "spectral_norm", "2": "spectral_norm", "op": "spectral_norm", "F": "norm"}
STANDARD_NORMS = (*MATRIX_NORMS, "1", r"\infty")
OF_MATRICES = ("exp", "log", "ln", "sqrt")

_USUAL_MATRICES = frozenset("ABPQUVW")  # where a product of them is inverted
_OF_NUMBERS = ("Max", "Min", "sqrt")
_ENTRY_INDICES = ("i", "j", "u", "v", "a", "b", "e")
_NORMS_FIRST = {"op": 0, "F": 0, "1": 1, r"\infty": 1}  # these say most of their argument
_ROUNDS = 3


class Shapes:
    """The shapes in some conditions. Atoms that differ only in their arguments have one shape."""

    def __init__(self, conditions: Sequence[Expression], letters: Mapping[str, Shape]) -> None:
        self._conventions = Conventions(shapes=dict(letters))
        self._found: dict[str, Shape] = {}
        parts = list(walk(*conditions))[::-1]
        parts.sort(key=lambda x: _NORMS_FIRST.get(x.text, 2) if x.op is Op.NORM else 2)
        self._numbers = {x.text for part in parts for x in _surely_numbers(part)}
        self._numbers |= {x.text for part in parts for x in _compared(part)}
        self._numbers -= {x.text for part in parts if part.text == "inner" for x in part.args}
        bold = {x.text for x in parts if x.op is Op.SYMBOL and r"\mathbf" in x.text}
        self._numbers |= {x.text for x in parts if _is_an_entry(x, bold)}
        self._found |= {x.text: Shape.VECTOR for part in parts for x in _ends_of_forms(part)}
        for _ in range(_ROUNDS):
            before = dict(self._found)
            for part in parts:
                self._infer(part)
            if before == self._found:
                break

    def of(self, expression: Expression) -> Shape:
        op, text, args = expression
        if expression.is_atom:
            return self._found.get(text) or self._by_font(expression)
        if op is Op.CONSTANT:
            return {"Zero": Shape.VECTOR, "Identity": Shape.MATRIX}.get(text, Shape.NUMBER)
        if (
            op is Op.FUNCTION
            and text in (*OF_MATRICES, "sqrtm")
            and self.of(args[0]) is Shape.MATRIX
        ):
            return Shape.MATRIX
        if op is Op.MUL:
            return _of_product([self.of(arg) for arg in args])
        if op is Op.ADD:
            return next((x for x in map(self.of, args) if x is not Shape.NUMBER), Shape.NUMBER)
        if op is Op.TRANSPOSE:
            return Shape(self.of(args[0]).value[::-1])
        if op in (Op.NEG, Op.DIV, Op.POW, Op.MEAN, Op.MEASURE, Op.RANGE, Op.OVER, Op.GIVEN):
            return self.of(args[0])
        return Shape.NUMBER

    def of_atoms(self, expression: Expression) -> dict[str, Shape]:
        """The shapes that it shows, to be known where only a part of it is."""
        return {atom.text: self.of(atom) for atom in walk(expression) if atom.is_atom}

    def _by_font(self, atom: Expression) -> Shape:
        """An entry such as `x_i`, `d(v)` or `A_{ij}` is a number."""
        if atom.text.startswith(COUNTER):
            return Shape.NUMBER
        if atom.text.startswith(MATRIX_ATOM):
            return Shape.MATRIX
        if atom.text.startswith("(□)^") and self.of(atom.args[0]) is Shape.MATRIX:
            return Shape.MATRIX
        if atom.text.startswith(r"\begin") and "cases" not in atom.text:
            return Shape((r"\\" in atom.text, "&" in atom.text))
        if atom.args and atom.text in self._conventions.shapes:
            return self._conventions.shapes[atom.text]
        shape = self._conventions.shape(atom.head.removeprefix(r"\nabla "))
        if atom.text in self._numbers or not re.fullmatch(r"[^□]+", atom.head):
            return Shape.NUMBER
        if atom.head.startswith(r"\nabla") and any(self.of(x) is Shape.VECTOR for x in atom.args):
            return Shape.MATRIX if atom.text.startswith(r"\nabla^{2}") else Shape.VECTOR
        indices = [x for x in atom.args if x.head in _ENTRY_INDICES]
        if atom.text.endswith("[□][□]"):  # the member of a set
            return shape
        is_indexed = "(" in atom.text or r"\mathbf" not in atom.head
        is_entry = is_indexed and bool(indices) and len(atom.args) >= sum(shape.value)
        return Shape.NUMBER if is_entry else shape

    def _infer(self, part: Expression) -> None:
        op, text, args = part
        if op is Op.NORM and text in _NORMS_FIRST:
            self._require(args[0], Shape.MATRIX if text in MATRIX_NORMS else Shape.VECTOR)
        elif op in (Op.NORM, Op.TRANSPOSE):
            self._require(args[0], self._likely(args[0]))
        elif op is Op.FUNCTION and text == "inner":
            for arg in args:
                self._require(arg, self._likely(*args))
        elif (op is Op.FUNCTION and text in ("trace", "det")) or text in MATRIX_ORDERS:
            for arg in (x for x in args if not self._is_a_form(x)):
                self._require(arg, Shape.MATRIX)
        elif op in (Op.ADD, Op.COMPARE):
            for shape in [self.of(arg) for arg in args if arg != ZERO_VECTOR]:
                for arg in args:
                    self._require(arg, shape)
        elif op is Op.MUL:
            self._in_product(args)
        elif op is Op.POW and args[0].op is Op.MUL and args[1].op is Op.NEG:
            letters = [factor.text for factor in args[0].args]
            self._found |= (
                dict.fromkeys(letters, Shape.MATRIX) if {*letters} <= _USUAL_MATRICES else {}
            )

    def _is_a_form(self, expression: Expression) -> bool:
        return expression.op is Op.MUL and self.of(expression.args[0]) is Shape.ROW

    def _likely(self, *expressions: Expression) -> Shape:
        if known := [x for x in map(self.of, expressions) if x is not Shape.NUMBER]:
            return known[0]
        letters = (shape_by_case(atom.head) for atom in atoms(*expressions))
        is_matrix = all(x is Shape.MATRIX for x in letters)
        return Shape.MATRIX if is_matrix else Shape.VECTOR

    def _in_product(self, factors: Sequence[Expression]) -> None:
        """A row ends in a vector, and a capital beside either is a matrix."""
        shapes = [self.of(factor) for factor in factors]
        if _of_product(shapes) is Shape.ROW and shapes[-1] is Shape.NUMBER:
            self._require(factors[-1], Shape.VECTOR)
        for position, factor in enumerate(factors):
            is_beside = shapes[position + 1 : position + 2] in ([Shape.VECTOR], [Shape.MATRIX])
            is_beside |= position > 0 and shapes[position - 1] in (Shape.ROW, Shape.MATRIX)
            letters = [bare_letter(atom.head) for atom in atoms(factor)]
            if is_beside and letters and all(x[:1].isupper() for x in letters):
                self._require(factor, Shape.MATRIX)

    def _require(self, expression: Expression, shape: Shape) -> None:
        op, text, args = expression
        if shape is Shape.NUMBER:
            return
        if op is Op.ADD:
            for arg in args:
                self._require(arg, shape)
        elif op is Op.MUL and self.of(expression) is Shape.MATRIX and shape is Shape.VECTOR:
            self._require(args[-1], shape)
        elif self.of(expression) is not Shape.NUMBER:
            return
        elif expression.is_atom and text not in self._numbers and not expression.is_nonnegative:
            self._found[text] = shape
        elif op is Op.MUL:
            self._require(args[-1], shape)
        elif op in (Op.NEG, Op.DIV, Op.POW, Op.MEAN, Op.MEASURE, Op.RANGE, Op.OVER):
            self._require(args[0], shape)


def _of_product(shapes: Sequence[Shape]) -> Shape:
    result = Shape.NUMBER
    for shape in shapes:
        if result is Shape.NUMBER:
            result = shape
        elif shape is result is Shape.VECTOR:
            result = Shape.NUMBER  # a dot product
        elif shape is not Shape.NUMBER:
            result = Shape((result.value[0], shape.value[1]))
    return result


def _takes_arrays(part: Expression) -> bool:
    is_a_function = part.op is Op.FUNCTION and part.text in ("inner", "trace", "det")
    is_a_form = part.op is Op.MUL and any(x.op is Op.TRANSPOSE for x in walk(part))
    return is_a_function or is_a_form or part.op is Op.NORM or part.text in MATRIX_ORDERS


def _compared(part: Expression) -> Sequence[Expression]:
    """What an inequality compares is a number, or else an entry of one, whatever its font."""
    return _outside_arrays(*part.args) if _is_an_inequality(part) else ()


def _is_an_inequality(part: Expression) -> bool:
    return part.op is Op.COMPARE and part.text in ("<", ">", r"\le", r"\ge")


def _outside_arrays(*parts: Expression) -> list[Expression]:
    return atoms(*(rewritten(x, lambda y: ZERO if _takes_arrays(y) else None) for x in parts))


def _ends_of_forms(part: Expression) -> Iterator[Expression]:
    """The X and the Y of a term XᵀY of an inequality, which are vectors, capitals or not."""
    waiting = list(part.args) if _is_an_inequality(part) else []
    while waiting:
        op, text, args = waiting.pop()
        if op in (Op.ADD, Op.NEG) or (op is Op.FUNCTION and text == "Abs"):
            waiting += args
        elif op is Op.MUL and [x for x in args if x.op is Op.TRANSPOSE] == [args[-2]]:
            ends = (args[-2].args[0], args[-1])
            yield from ends if all(x.is_atom for x in ends) else ()


def _is_an_entry(part: Expression, letters: set[str]) -> bool:
    """The x(k) of a vector x that the link has too."""
    name = part.function
    return bool(name and name.text in letters and all(len(x.text) == 1 for x in atoms(*part.args)))


def _surely_numbers(part: Expression) -> Sequence[Expression]:
    """The atoms that are a denominator's factors or a limit, or that stand beside a norm."""
    if part.op is Op.RANGE:
        return atoms(*part.args[2:])
    if part.op is Op.POW or (not part.is_atom and part.text in _OF_NUMBERS):
        inside = _outside_arrays(*(part.args if part.op is Op.FUNCTION else part.args[:1]))
        are_small = all(shape_by_case(atom.head) is Shape.VECTOR for atom in inside)
        return inside if are_small else ()  # no vector has a power or a root
    if part.op is Op.DIV:
        factors = part.args[1].args if part.args[1].op is Op.MUL else part.args[1:]
        factors = () if any(x.op is Op.TRANSPOSE for x in factors) else factors
    elif part.op is Op.MUL and part.args[-1].op is Op.NORM:
        factors = part.args
    else:
        factors = ()
    return [factor for factor in factors if factor.is_atom]
