"""Choosing between the readings of a letter, a superscript or a pair of bars."""

from collections import deque
from collections.abc import Sequence

from kronproof.syntax.tex import vocabulary as known
from kronproof.syntax.tex.conventions import (
    CURLY,
    ROUND,
    SQUARE,
    Conventions,
    Shape,
    bare_letter,
    is_transposed,
    looks_like_arguments,
)
from kronproof.syntax.tex.expression import (
    EULER,
    INFINITY,
    PI,
    ZERO_VECTOR,
    Expression,
    Op,
)
from kronproof.syntax.tex.indices import symbols_in
from kronproof.syntax.tex.items import Item, Role, latex

_INDICES = (*"ijklmnrstuv", r"\ell")
_STEPS = (*"ijknstKT", r"\tau")


class Ambiguities:
    """The habits of one display count before those of the document."""

    def __init__(self, conventions: Conventions, display: Sequence[Item]) -> None:
        self.conventions, self.local = conventions, Conventions()
        self.local.observe(display)
        self.orders_matrices = any(item.mark in known.MATRIX_ORDERS for item in display)

    def is_identity(self, item: Item) -> bool:
        has_matrices = self.orders_matrices or Shape.MATRIX in self.conventions.shapes.values()
        is_sized = latex(item.below or ()) in ("", "n", "d", "p")
        return is_sized and (item.text == r"\mathbf{I}" or (item.text == "I" and has_matrices))

    def constant(self, item: Item, is_called: bool) -> Expression | None:
        if item.text in (r"\infty", r"\mathbf{0}"):
            return INFINITY if item.text == r"\infty" else ZERO_VECTOR
        is_variable = item.text in self.conventions.variables or item.text in self.local.variables
        if item.text == "e" and item.above and not is_a_mark(item.above):
            is_power = latex(item.above) not in ("2", "T") or not is_variable
            return EULER if is_power and "e" not in self.conventions.shapes else None
        if is_called or is_variable or (item.above and is_a_mark(item.above)):
            return None
        return {"e": EULER, r"\pi": PI}.get(item.text)

    def takes(self, item: Item, following: Item) -> bool:
        """Whether the brackets hold the item's arguments, and not a factor."""
        if following.text not in (ROUND, SQUARE, CURLY):
            return False
        if item.role is Role.NAME or item.text.startswith((r"\mathbb", r"\nabla", r"\partial")):
            return True
        is_a_projection = item.text == r"\Pi" and item.below is not None
        if (
            item.text in self.conventions.functions
            or is_a_projection
            or _is_an_eigenvalue(item, following)
        ):
            return True
        if looks_like_arguments(following):
            return True
        if self.local.knows(item):
            return self.local.is_function(item)
        is_unfamiliar = (
            item.text[0] == "\\" and "{" not in item.text and item.text not in known.GREEK
        )
        return is_unfamiliar or self.conventions.is_function(item)

    def is_label(self, item: Item, is_called: bool, rest: deque[Item]) -> bool:
        """Whether the superscript of a letter is part of its name, as in `x^{(k)}` or `x^*`."""
        above = item.above or []
        if self.is_transposed(item, rest):
            return False
        if self.conventions.is_literal:
            return is_a_mark(above) or (is_called and above[0].mark == "-")  # an inverse
        if len(above) == 1 and above[0].role is Role.NUMBER:
            is_vector = self.conventions.shape(item.text) is Shape.VECTOR and item.below is None
            return above[0].text in ("0", "1") or is_vector
        if is_a_mark(above) or is_called or self.conventions.shape(item.text) is Shape.VECTOR:
            return True
        if item.text in self.conventions.iterates and above[0].text in _STEPS:
            return True
        return item.below is not None and all(x.role is Role.SYMBOL for x in above)

    def is_transposed(self, item: Item, rest: deque[Item]) -> bool:
        inside = [item] if item.role is Role.SYMBOL else item.parts[0] if item.parts else []
        has_shape = any(self.conventions.shape(x.text) is not Shape.NUMBER for x in inside)
        if latex(item.above or ()) == "T":
            has_number = any(x.role is Role.NUMBER for x in inside)
            return has_shape or (not has_number and is_transposed(item, rest[0] if rest else None))
        return latex(item.above or ()) == r"\top"


def _is_an_eigenvalue(item: Item, brackets: Item) -> bool:
    """Such as λ_min(A + B), or σ_1(A B)."""
    letters = [bare_letter(x.text) for x in brackets.parts[0] if x.role is Role.SYMBOL]
    is_ranked = latex(item.below or ()).endswith(("{min}", "{max}"))
    is_of_matrices = item.below is not None and all(x[:1].isupper() for x in letters or "x")
    has_a_matrix = any(x[:1].isupper() for x in letters)
    return item.text in (r"\lambda", r"\sigma") and (is_of_matrices or (is_ranked and has_a_matrix))


def is_a_mark(above: Sequence[Item]) -> bool:
    """Whether a superscript is no exponent."""
    if len(above) == 1 and above[0].text in (ROUND, SQUARE):
        inside = above[0].parts[0]
        is_worked_out = any(x.mark in ("+", "-") for x in inside) and any(
            x.text in known.GREEK and x.text not in (r"\tau", r"\ell") for x in inside
        )
        return not (is_worked_out or any(item.mark == "/" for item in inside))
    if len(above) == 1 and above[0].role is Role.SYMBOL and above[0].text[0] == "\\":
        return above[0].text not in known.GREEK and not above[0].text.endswith("}")
    is_listed = any(item.mark in known.LISTING or item.text in known.LABELS for item in above)
    return is_listed or not any(item.role is not Role.NAME and item.is_operand for item in above)


def are_separate_indices(script: Sequence[Item]) -> bool:
    """As in `A_{ij}`, `r_{1k}` or `m_{t2}`. In `x_{2k}` they are a product."""
    is_an_index = [x.text in _INDICES or (x.text.isdigit() and len(x.text) == 1) for x in script]
    return len(script) > 1 and all(is_an_index) and script[0].text not in "23456789"


def ends_in_a_transpose(above: Sequence[Item]) -> bool:
    """After a mark, as in `x^{*\\top}` or `x'^T`."""
    *marks, last = above
    return bool(marks) and (last.text == r"\top" or (last.text == "T" and is_a_mark(marks)))


def is_a_name(script: Sequence[Item] | None) -> bool:
    """Whether the subscript of a norm has no index or order, which a sum might bind."""
    letters = (bare_letter(x.text) for x in symbols_in(script or ()))
    if any(item.role is Role.NUMBER for item in script or ()):
        return False  # that of order 0 is no norm
    return all(len(x) > 1 or x.isupper() for x in letters if f"\\{x}" not in known.GREEK)


def is_a_matrix(expression: Expression) -> bool:
    """Whether one of its terms is a bold capital."""
    terms = expression.args if expression.op is Op.ADD else (expression,)
    letters = (x.text for x in terms if x.op is Op.SYMBOL and x.text.startswith(r"\mathbf"))
    return any(bare_letter(x)[:1].isupper() for x in letters)


def may_be_a_set(items: Sequence[Item]) -> bool:
    """Bars around capitals may well be a size or a determinant, but X, Y and Z are numbers."""
    if any(item.text == CURLY or item.mark in known.LOOSE_SIGNS for item in items):
        return True
    others = [item.text for item in items if item.role is not Role.SYMBOL]
    if others in ([ROUND, "-", ROUND], [ROUND, "+", ROUND]) or {*others} & {*known.EXTREMES}:
        return False  # two values of a function, or an extreme one
    letters = [bare_letter(item.text) for item in items if item.role is Role.SYMBOL]
    are_capitals = all(x[:1].isupper() and x not in "XYZ" for x in letters)
    is_mean = any(item.text in (r"\mathbb{E}", r"\mathbb{P}") for item in items)
    is_script = any(item.text.startswith(r"\mathcal") for item in items) and len(letters) == 1
    return is_script or (bool(letters) and are_capitals and not is_mean)
